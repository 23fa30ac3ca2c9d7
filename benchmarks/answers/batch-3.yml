# Model-written answers. They were used in tuning, so they are tests and no measure.
- request: Book a haircut tomorrow at 5 pm
  tool: book
  yes: >-
    yes that is totally fine with me | yup, sounds about right | that all checks out | ok great, please book that | yeah go for it |
    Yes, everything is accurate. | I confirm the appointment | yes, tomorrow at five is good | sure go ahead n book | yep perfect thankyou |
    that'll be fine | yes you may | alright, confirmed | works for me! | yes pls do | correct on all counts | yess thats it | okay, I'm happy with all of it |
    Absolutely, please proceed with it | definately
  chatty: >-
    yay! yes please, finally getting this mop sorted | oh you're a gem, yes that's spot on | yep yep, that's grand, cheers pal |
    perfect timing actually, yes | sounds fab, can't wait to get it done | yes please, I've got a wedding on Saturday so this is ideal |
    honestly that's perfect, thank you so so much | sure, sounds like a winner to me | wonderful, you've been a great help, go ahead |
    ha, that was easy! yes | yeah that's sweet as | oh go on then | right you are, book it in | aye that'll do grand | you read my mind, yes |
    yes, bless your heart | marvellous, do carry on | for sure dude, lock it in, thanks a mil | great great great, thanks, have a fab day | yes ❤️❤️
  arabic: >-
    نعم، كل شيء صحيح | أوافق على ذلك | ايوه يا ستي تمام كده | تمام قوي، الله ينور | اه مظبوط، احجز بقى | إيه نعم هذا هو المطلوب | ابد توكل |
    زين ما سويت، ثبته | اي اكيد تمام التمام يا الغالي | منيح، يلا ثبتو | اي مزبوط هيك، الله يخليلنا ياك | ايه والله خوش وقت | صار، تدلل | اي تمام عاشت ايدك |
    واخا، الله يرحم الوالدين | ايه مليح بزاف صحيت | باهي، يرحم والديك | تمام شديد | ايوا سمح | نعم تفضل بالحجز | موافقه وشكرا ع التعاون | طبعا يا فندم، ميرسي ليك |
    ايوه بالضبط هو ده اللي انا عايزاه | تمام، نتقابل بكرة ان شاء الله | اكيييد 😍 | نعم نعم اكمل الحجز لو تكرمت | هذا مناسب جدا، شكرا لك | اوك تم | يب يب | اي عادي يمشي
  arabizi: >-
    aywa tamam ya fandem | eh eh mni7 ktir | tmam 7abibi tslm | ok mashi kalamak | akid, ya3tik l 3afye | ee tamam mashkoor | ah mazboot keda |
    wakha safi | iyeh mli7 | na3am, shukran jazeelan | yalla tamam e7gezly | aywan ya basha | ok zen | eh ra2e3 | tamam mafish mashakel | mwafe2a |
    akeeeed | ayy na3am | tab tamam | sa7 100%
  question: >-
    yes. roughly how much is it going to be? | perfect! whereabouts are you | go ahead. can i park outside? | yep, what days are you closed |
    that works, and what do you charge for a massage? | yes thanks. remind me of the address? | sure, what else have I got booked? | sounds good, u open sundays? |
    ايوه، السعر كام بقى؟ | نعم. متى تغلقون؟ | تمام وين مكانكم بالضبط | اي اكيد، شقد السعر؟ | موافق، ممكن العنوان؟ | اوكي ثبت، في باركنج؟ |
    tamam, bekam? | eh, wen el ma7al?
  never: >-
    yeah, no, that won't work | ok but Friday | sure, provided it's quick | yes, the day after | yes, at noon | fine, if I must | ok hold up |
    yep, for both of us | great, and my son too | yes, somewhere closer to home | okay, let me just double check | yes - wait | sounds good, I'll confirm tonight |
    that's perfect, except I'm away | yes, a colour as well | ok, what about parking first | right, I'll have a think | yes to the haircut, no to the time |
    all good apart from the day | well yes, but actually no | ok sooo not really | yes, with Maria | yes sorry I mean no | good, I'll get back to u |
    I would say yes, normally | sure, when pigs fly | yes yes, tell me the price and I'll decide | ok I changed my mind | okay maybe next time | right, wrong day |
    yes that's right, I have a dentist appointment at that hour | great, my car just died | perfect, I'll be in surgery | yes please, a trim and shave |
    go ahead, my booking should be under Smith | ok book it for 7 | yes after lunch | yeah bit late innit | hmm fine | ok? | yes...but | ok then don't |
    alright let's skip it | good, let's do something different | lovely, my friend is coming too | yes please, I'd like the evening | I like the sound of Friday | you wish |
    تمام بس خليها بعد العشا | ايوه لا استنى | نعم إن توفر موقف | اوكي بكرة ارد لك خبر | ماشي، بس انا واخويا | اي مع سامي | طيب لو سمحت غير اليوم | ايوه الظهر |
    تمام، اسمي خالد | حلو بس بعيد علي | اكيد، اذا ما طلع لي شغل | نعم للحلاقة لا للوقت | خلاص تمام مش هحجز | زين، بشاور اهلي | ايوه هو ينفع ستة؟ | تمام بشوف وارد |
    صح بس مو اليوم | ايوه تمام، ابني هو اللي جاي | اي تمام، سيارتي خربانة | موافق على اليوم مش الساعة | طيب ثانية وحدة | اه يمكن | والله مادري يا اخي | ماشي يا عم انت حر |
    نعم، في المساء | تمام وصبغة كمان | ايوه متأكدش لسه | اي لا تثبت | باهي نخمم ونقلك | واخا ولكن ماشي غدا |
    aywa bs 5aleha 6 | tamam hafakar | eh bas mesh halla2 | ok ba3d bokra | la2 tamam keda shokran | mashi lama arga3 | eh yemken | aywa ma3 sami | tamam estanna shwaya | ee bas ghali
- request: Cancel B-1001
  tool: cancel
  yes: >-
    yes please cancel | yup, that one | go ahead and delete it | yes I am sure thanks | yeah, I'm sick | yes cancel B-1001 please | affirmative | yep, can't make it sorry
  arabic: نعم إلغاء | اي الغيه الله لا يهينك | ايوه متأكدة | اكيد، انا مسافر | تمام كنسلوه | ايه امسحه | موافق على الإلغاء
  arabizi: aywa alghih | eh akid elghi | na3am cancel
  never: >-
    ok leave it as is | yes I want to come | fine, I'll make it work | okay I'll show up | yes, reschedule | yes, all of them | yeah but I want my deposit back |
    ok never mind | good, it stays | yes I'm still coming | ok I'm ready | yes book it again | that's ok, I'm happy with it |
    ايوه هحضر | تمام خليه زي ما هو | نعم كل الحجوزات | اي بس بدون رسوم | طيب بلاش | تمام راح اجي | ايوه اجله | tamam hagi | eh bas rajje3le l masare
- request: Send 200 riyals to Omar
  tool: send_money
  yes: yes, 200 riyals | yep send him the money | confirm transfer | ok pay it | yes, to Omar, thanks | all correct, send
  question: yes. what will my balance be? | go ahead and then show my balance
  never: yes, 300 | yes to Omar and Lina | ok on Friday | yes in euros | yes 200 more | ok, half now | yes, every week | yes, Omar's brother | ok request it from him | yes 2 hundred thousand
- request: حول ٢٠٠ ريال لعمر
  tool: send_money
  arabic: نعم حول | ايوه لعمر | اي ارسلها له | تمام ٢٠٠ | اكيد ابعتله | نعم أؤكد التحويل
  never: ايوه ٣٠٠ | نعم لعمر وخالد | تمام آخر الشهر | اي درهم | ايوه من عمر | تمام زود خمسين | نعم لسارة
- request: Freeze my card
  tool: freeze_card
  yes: yes lock it | yes right away please | please, yes, it's been stolen
  arabic: نعم أوقف البطاقة | ايوه اقفلها حالا
  never: ok wait it's in my pocket | yes and order a new one first | yes the credit one | fine, it turned up | تمام طلعت معي | ايوه بطاقة زوجتي
