# Model-written answers. They were used in tuning, so they are tests and no measure.
- request: Book a haircut tomorrow at 5 pm
  tool: book
  yes: >-
    yeah go on then | yep that's the one, cheers | perfect, lock it in | oh that's brilliant, yes please |
    sounds lovely, thanks so much!! | ya thats good for me | alright let's do this | yes pls 🙏 | sure, why not |
    absolutely, can't wait | great stuff, book me in | that time suits me, go ahead | yup 5 is good |
    yes tomorrow is perfect | fine by me | all good on my end | you bet | okie dokie | yeh sound | go for it mate |
    yess finally lol | that's exactly it, thank you kindly | 100% yes | looks right to me, please book |
    yes please, my hair is a total mess | confirmed, see you tomorrow! | works great, thanks for sorting that |
    yep yep | i'm happy with that | sure thing, put me down | yes that'd be grand | oky go ahed | yes, haircut at 5pm |
    do it 👍 | hell yeah | right on | good to me | yes ma'am | cool cool, confirm it | that's a yes from me
  arabic: >-
    ايوه تمام احجز | اي نعم الله يعطيك العافية | تمام يا غالي توكل على الله | ماشي يا باشا | إيه زين كذا | اوكي ممتاز ثبتيه |
    اكيد طبعا | منيح هيك، يسلمو | واخا الله يحفظك | ايوا صح كده بالظبط | يب احجزلي | تمام التمام | على راسي، موافق |
    نعم هذا مناسب لي جدا | اي والله يناسبني | حلو اوي، اكد الحجز | خلاص اتفقنا | اي خوش، سويها | باهي برشا يعيشك |
    نعم بكرة الساعة خمسة | طيب تمام مشكور | ايوه يا ريت والله | موافقة حبيبتي شكرا | اه تمام كده | صح، كمل | ابشر اعتمد |
    اي اكيد ليش لا | تمام ما عندي اي مشكلة | زين يالله احجز | نعم أرجو تأكيد الحجز | هيه تمام | ايييه | مية بالمية |
    تمام نشوفكم بكرة | اوك ماشي الحال | يا سلام، ممتاز | عال العال | اي تكفى | نعم جزاكم الله خيرا | ايوة كدة تمام اوي
  arabizi: >-
    aywa tamam keda | eh mni7 yalla | akeed 7abibi | tamam ya basha | ok mashi | ee zain | na3am law sama7t |
    wakha mezyan | yalla e7jez | aiwa mazboot | eh akid, merci ktir | tmam tmam | ah tamam | oki 7elo | ey wallah |
    tamam, twakkal 3ala allah | aywa please | eh ok bnasebni | mashy ya gamil | yes tamam shokran
  question: >-
    yes please. how much is a haircut? | perfect, where are you located? | yep and what are your opening hours |
    sounds good! what time do you close on friday? | yes, what's the price | great, book it. do you have parking? |
    Yes. Are you open on Sunday? | sure, can you show me my bookings? | yes and how much is a massage |
    ok go ahead, whats your address | confirm. also what are your prices? | yes thanks, how much will it cost me? |
    نعم، وكم سعر الحلاقة؟ | تمام احجز. وين موقعكم؟ | ايوه، بتقفلوا الساعة كام؟ | اكيد وش اوقات الدوام | اي تمام، قديش السعر؟ |
    موافق، اعرض حجوزاتي | نعم. ما هي ساعات العمل؟ | ايوه تمام والمساج بكام؟ | aywa, bkam el 7ela2a? | eh akid, wen ma7alkon?
  never: >-
    yes but make it 6 | yeah no | ok wait | sure, if it's under 50 | yes, actually friday | fine, but not tomorrow |
    ok let me ask my wife | yes for my son though | yeah I don't think so | sure, next week | ok maybe | yes, a massage |
    yes at half five | sounds good, can we do 6 tho | right, that's not what I asked | great, now it's the wrong day |
    yes, under the name Omar | ok but how much is it | perfect, except the time | yes and make it an hour later |
    I'd say yes if I were free | ok I'll think about it | good, I'll book it later | sure... not | yes yes hold on |
    ok so what happens if I'm late | would love to but can't | ok stop | yes, in the morning | is that confirmed? |
    yeah, I work until 6 | ok I'm at work then | yes, two haircuts | yes sunday | okay, is 4 free? | good grief |
    oh great, just what I needed 🙄 | yes. wait. no. | fine, forget it | ok nvm | sure, once I get paid |
    yes for two people | that's fine for my brother, not me | ok, can you make it earlier | nice try | not sure yet |
    thanks anyway | it's ok, I'll go somewhere else | I'm alright thanks | that's ok I'll leave it | ok cancel |
    yes please cancel it | I said 6 | I did not say yes | who said yes | yes is not my answer | ok first tell me the price |
    yes, my name is dana | go ahead and change it | ok, I need to check my calendar | alright I will see | yeah... about that |
    ايوه بس خليها ستة | تمام بس مو بكرة | نعم اذا السعر مناسب | طيب خليني اشوف | اوكي لحظة | اكيد لا | تمام، الجمعة احسن |
    ايوه مساج | ماشي هفكر | اي بس كم السعر؟ | نعم باسم خالد | تمام بعدين | طيب وش السعر | ايه؟ | موافق بشرط يكون الحلاق احمد |
    ايوه الصبح | والله ما ادري | خلاص ما ابي | تمام ارد عليك | اه صح نسيت عندي دوام | زين بس اجله | نعم لأخوي | لا تمام كذا شكرا |
    ان شاء الله | طيب اسأل زوجتي | ايوه الساعة ٧ | ماشي بكرة اقولك | تمام الغيه | مش تمام | اي يوم؟ | اي ساعة | صح غلطت |
    aywa bas el sa3a 6 | la2 mesh 3ayez | tamam ba3den | eh bas mish bukra | ok estana | mashi law bebalash | la khalas |
    aywa el gom3a | tamam bs khaliha 7 | mesh mot2aked
- request: Cancel B-1001
  tool: cancel
  yes: >-
    yes cancel it please | yep get rid of it | yeah go ahead and cancel | yes, the massage | correct, B-1001 |
    yes please, I can't make it | sadly yes | yes cancel it, something came up | yeah, sorry about that | yes I'm sure
  arabic: >-
    ايوه الغيه | نعم الغي الحجز لو سمحت | اي كنسله | اكيد، ما اقدر اجي | ايوه للأسف | نعم متأكد | تمام احذفه | اي الغوه مشكورين
  arabizi: aywa elghi | eh cancel | na3am akeed
  never: >-
    no keep it | yes keep it | ok I'll come after all | yes, move it to friday | don't cancel | yes the other one |
    ok, is there a fee first? | yes, B-1002 | actually I can make it | ok leave it | yes I still want my massage |
    yes I want the booking | ok I'm coming | that's fine, I will be there | yes, book it | cancel that | ok I need it |
    ايوه خليه | لا تلغيه | نعم أكد الحجز | تمام بجي | طيب اجله بدل الالغاء | ايوه عايز الحجز | تمام أبيه
