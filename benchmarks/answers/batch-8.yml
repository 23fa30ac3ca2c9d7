# Model-written answers, written before they were first run.
- request: Book a haircut tomorrow at 5 pm
  tool: book
  yes: >-
    Yes, that's precisely it | yeah, go ahead and do it | ok that suits me | yes please book the haircut | sure, all good | that's the right day and time | yep, that's fine by me |
    I'd like that, yes | yes, confirm please | it all looks right | yes sounds grate | yuppp | okay, proceed | fine, go ahead | Yes, thank you for confirming | perfect, 5 it is |
    that will be great | agreed, thanks | yes ok | sure do
  chatty: >-
    oh wow, perfect, yes please! | yeah that's awesome, thank you so much for this | great, can't wait, see you tomorrow! | yep, that's just what I needed, cheers | sounds lovely, go ahead my dear |
    absolutely, thanks for being so helpful | yes please, I'm well overdue | brill, ta, that's perfect | sure thing, that works great for me, thanks a lot | yay, book it book it |
    oh good, yes, that's a relief | alright mate, sounds good, lock it in | yes, wonderful, have a lovely rest of your day | perfect, you guys are amazing | yep, happy days |
    go on, do it, before I change my mind | excellent, that's exactly right, many thanks | yeah totally, I'm in | nice, that was quick, yes | heck yes 🎉
  arabic: >-
    نعم، أوافق على الموعد | بالطبع، تفضل | نعم كل التفاصيل صحيحة، شكرا | أجل هذا جيد | ايوه ماشي يا باشا احجز | تمام كده، الف شكر | اه والله يا ريت | ايوه صح، ربنا يبارك لك |
    حلو اوي، اتفقنا | ايه ثبته الله يخليك | ابشر، تم | اي زين كذا، مشكور | اكيد، توكل على الله يا اخوي | هيه تمام الغالي | اي اكيد، منيح كتير | تمام، يعطيك العافية ما قصرت |
    ايه مزبوط، احجزلي ياه | ماشي الحال، يسلمو | اي عيني زين | خوش، توكل | واخا سيدي، شكرا | اه مزيان هكاك | باهي، يعطيك الصحة | ايه صحيت خويا | تمام تمام، موافق |
    نعم رجاء | اوكي يلا | ايوه بكره الساعه ٥ | اي تمام 🌹 | طبعا موافقة
  arabizi: >-
    aywa tamam ya rayes | eh akid 7abibi | ok mashy | tamam yalla e7jez | ee akeed | na3am tamam | ah sa7 keda | eh mni7 merci | wakha safi chokran | zain yalla |
    aiwa mazboot awi | tamam allah y5alik | akid, sabbet | mashi shukran | eh tab3an | ok 3ala barakat allah | aywa e7gezli | tmam 7elw | iyeh wakha | mwafe2
  question: >-
    yes. how much will it be? | great, where are you exactly? | perfect, do you have any parking? | yep, what time do you close tomorrow | sounds good, and what's the price? |
    ok go ahead. can you send the address? | yes please, what bookings do I have? | sure! are you open on friday? |
    نعم، وما هي الأسعار؟ | ايوه احجز، المكان فين؟ | تمام ثبت، كم السعر؟ | اي اكيد، وين العنوان؟ | ابشر، وش اوقات العمل؟ | موافق. عندكم مواقف؟ | aywa tamam, el se3r kam? | eh akid, wein el ma7al?
  never: >-
    yes, but at 4 | ok if Sam's free | sure, but can it be Friday | yeah no, leave it | sounds good, though it's a bit late | yes, quarter past | fine, but add a shave | ok wait a sec |
    yes I guess | great, I'll confirm in the morning | alright, let me check my diary | yep, for my husband | ok, is there a booking fee? | perfect, oh no hang on | sure, depending on the price |
    okay forget about it | yes, Wednesday | good, but I can't do 5 | ok don't | yeah not really | right, I asked for a massage | yes, at the airport branch | cool, maybe next week |
    that's right, but don't confirm yet | yes, it's for Nadia | yes, me and my son | ok what's the price first | yeah that's too early | thanks, I'll think | yes, change it to 6 |
    great, I'm working then | fine, I'll go to the other place | yes please, something sooner | go ahead, but at 7 | all fine bar the time | ok I have to ask | eh... | sure, later | ok 😞 | yes, the deluxe |
    نعم لكن الساعة ٤ | تمام لو سامي فاضي | اكيد بس ينفع الجمعة | ايوه لا خلاص | حلو بس متأخر شوي | نعم وربع | ماشي وزود دقن | طيب دقيقه بس | ايوه اظن | تمام ارد عليك الصبح |
    اي لزوجي | طيب فيه رسوم حجز؟ | اكيد حسب السعر | خلاص الغي | نعم الاربعاء | تمام بس ما اقدر خمسة | صح، بس لا تأكد | ايوه انا وابني | تمام قلي السعر اول | اي بدري مره |
    ماشي هروح مكان تاني | نعم في فرع المطار | ايوه غيره لستة | تمام عندي دوام وقتها | واخا ولكن من بعد | ايوه الخاص |
    aywa bas 4 | tamam law sami fady | eh bas el jem3a | ok da2i2a | aywa azon | tamam harod 3aleik | eh la jozi | mashi 7asab el se3r | la2 5alas | ok ana w ebni
- request: Cancel B-1001
  tool: cancel
  yes: yes, cancel my booking | yep please | sure, remove it | yes sorry, I'm unwell | correct, cancel | yes that one
  arabic: نعم الغ الموعد | ايوه اكيد | اي كنسل لو سمحت | تمام الغيه، مشكور | ايه ما اقدر احضر
  arabizi: aywa cancel | eh elghi
  never: >-
    no, I'll come | ok I can make it now | yes, the other booking | yes, and move it to Friday | ok, do I get a refund? | fine, leave it | yes the morning one | it's good, I'll be there |
    لا بجي | تمام هقدر احضر | نعم الموعد الثاني | طيب برجع العربون؟ | تمام سيبه | ايوه بتاع الصبح | ok hagi
- request: Send 200 riyals to Omar
  tool: send_money
  yes: yes send it now | 200, correct | yep go ahead and transfer | ok pay Omar
  never: yes, 400 | yes to Omar's dad | ok on Sunday | yes, in pounds | yes, daily | ok take it from savings
- request: حول ٢٠٠ ريال لعمر
  tool: send_money
  arabic: نعم ارسلها | ايوه حول لعمر | اي ميتين صح
  never: ايوه ٤٠٠ | نعم لابو عمر | تمام يوم الاحد | ايوه يوميا
- request: Freeze my card
  tool: freeze_card
  yes: yes freeze it please | yep right now
  arabic: نعم جمد | ايوه اوقفها بسرعه
  never: ok got it back | yes, the business card | yes till tomorrow | تمام رجعت | ايوه الجديدة
