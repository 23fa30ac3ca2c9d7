# Model-written answers. They were used in tuning, so they are tests and no measure.
- request: Book a haircut tomorrow at 5 pm
  tool: book
  yes: >-
    Yes, that's all in order | yeah that's good for me thanks | ok, let's go with that | yes, I'd like to book that | sure, that's no problem | that is exactly right |
    yep, 5 pm tomorrow | everything looks fine to me | yes, please go on | I'm fine with that, thank you | yes the details are correct | yse please | okey sounds god |
    great, reserve it for me | yes that's my booking | please confirm | Yes, agreed. | alright that works | yep, spot on | correct, thanks for checking
  chatty: >-
    omg yes, perfect, thank youuu | sounds wonderful, I'm looking forward to it | yeah buddy, let's do it! | that's great, you've made this so easy | yes please, I really appreciate your help |
    oh brilliant, go right ahead love | yep that's the ticket | absolutely, wouldn't miss it | sure, sounds like a good idea | perfect perfect, thanks so much, have a good one |
    yes ma'am, that'll do just fine | heck yeah, sign me up | lovely, that works out nicely for me | ok cool, thanks man, see ya tomorrow | yes please, my mum keeps nagging me about it |
    wonderful, thank you, that's a big relief | yup yup, all good here 🙌 | go ahead, I trust you | yes, at long last | amazing, couldn't be happier, book it
  arabic: >-
    نعم، موافق على الحجز | بالتأكيد، شكراً لكم | نعم هذا الموعد ممتاز | أجل، قم بالحجز من فضلك | ايوه كده تمام يا معلم | اه طبعا احجز | تمام اوي ربنا يكرمك | ماشي يا سيدي موافق |
    ايوه صح مية مية | ايه نعم ثبت الحجز | ابشر توكل على الله | اي زين يا الغالي | تمام ما قصرت والله | اكيد يا طويل العمر | اي مظبوط، يعطيك العافية | ايه اكيد، كتير منيح |
    تمام يسلمو ايديك | اوكي ماشي، بشوفكم بكرا | اي صحيح عيوني | خوش، اتفقنا | واخا، الله يجازيك بخير | اييه هادشي اللي بغيت | باهي برشا، مرسي | ايه مليح هكا | تمام يا زول، مشكور |
    نعم لو سمحتم | يلا تمام ثبتيلي | ايوه ان شاء الله | حلو مره، اعتمدي | موافقة، شكرا يا عسل
  arabizi: >-
    aywa tamam awi ya basha | eh akid merci | ok tamam e7jezli | yalla mashi | ee sa7 | na3am akeed | tamam tslam | ah mazboot | eh mni7, yeslamo | wakha khoya |
    aywa ya3am tamam | tab3an | okk 7elw | zain zain | akid inshallah | eh sabbet | mashy, shokran gedan | tamam allah ya3tik el 3afye | iyeh safi | aywa momtaz
  question: >-
    yes, that's correct. what's the price of a haircut? | perfect. where's the salon? | sure, is there any parking | yep go ahead, how late are you open? |
    sounds good, how much do you charge? | yes please, also what's your address | great! can you show me all my bookings? | ok confirm, what are your hours on saturday |
    نعم، ما هو العنوان؟ | ايوه احجز، هي الحلاقة بكام؟ | تمام اعتمد، وين موقعكم؟ | اي اكيد، شو الاسعار؟ | موافق. متى تفتحون؟ | ابشر، فيه مواقف عندكم؟ |
    aywa tamam, bkam? | eh akid, shu el 3enwen?
  never: >-
    yes, but can we make it 6? | ok as long as it's Sam | sure, although I'd prefer the morning | yeah, actually, no | sounds good, except it should be Friday | yes at 7 |
    fine, but a massage | ok hold on a sec | yes, maybe | good, let me check with my wife first | alright, I'll think it over | yep, for my friend Ali | ok is it free though |
    perfect, wait, is that tomorrow? | sure, if there's parking | okay no | yes, the week after | great, I'm not available then | ok forget it | yeah I doubt it |
    right, I wanted a colour | ok cancel that | yes, in the other salon | cool, I'll decide tonight | that's correct but don't book yet | yes, under my wife's name | fine, whatever, no |
    yes, two of us | ok but why so late | yeah that's not going to work | good, I'll come Thursday instead | ok let me see | yes please change the time | sure, tomorrow's no good |
    that's fine, I'll pass | ok I'm not sure | yes, without the wash | great, make it longer | well ok, I suppose | yes 🤔 |
    نعم بس خليه الساعة ٦ | تمام طالما مع سامي | اكيد لكن افضل الصباح | ايوه، لا، مش عايز | حلو بس المفروض الجمعة | نعم الساعة سبعة | ماشي بس مساج | اوكي ثواني | ايوه يمكن |
    تمام خلني اسأل زوجتي | طيب هفكر واقولك | اي لصاحبي علي | تمام بس هو ببلاش؟ | اكيد لو في موقف | نعم الاسبوع اللي بعده | تمام انا مش فاضي وقتها | خلاص انسى | صح بس لا تحجز الحين |
    ايوه باسم مراتي | نعم شخصين | طيب ليش متأخر كذا | تمام بجي الخميس بداله | اي غير الوقت | ماشي مش متأكد | واخا حتى نشوف | ايه بصح ماشي غدوة |
    aywa bs el sa3a 7 | tamam law ma3 sami | eh la2 | ok 5alini shouf | aywa ymken | mashi bs massage | tamam mesh fady | eh bas ghayyer el wa2et | ok ba3den ba7ke | wakha walakin machi daba
- request: Cancel B-1001
  tool: cancel
  yes: yes cancel it, thanks | yep that's the one | sure, go ahead and remove it | yes, I'm sorry, I can't come | confirm the cancellation | yes I do
  arabic: نعم الغه | ايوه عايز الغيه | اي كنسله لو سمحت | اكيد، صار عندي سفر | نعم أكد
  arabizi: aywa alghi | eh akid cancel
  never: >-
    no, keep the booking | ok I'll come anyway | yes but move it instead | yes, B-1100 | ok will I be charged? | fine, don't | yes if it's free | it's ok I can make it |
    لا خلي الحجز | تمام هاجي وخلاص | نعم بس انقله | طيب في غرامة؟ | ايوه لو مجاني | عادي اقدر اجي | la2 5alih
- request: Send 200 riyals to Omar
  tool: send_money
  yes: yes send the money | correct, 200 to Omar | ok go ahead and pay | yep transfer it
  never: yes but 150 | yes to Sara | ok after the weekend | yes, in dollars | yes, 200 to each of them | ok wait, which Omar
- request: حول ٢٠٠ ريال لعمر
  tool: send_money
  arabic: ايوه حولهم | نعم ارسل ٢٠٠ | اي اكيد لعمر
  never: ايوه بس ١٥٠ | نعم لخالد | تمام بعد العيد | اي عمر؟
- request: Freeze my card
  tool: freeze_card
  yes: yes please block it | yes freeze the card now
  arabic: ايوه وقفها حالا | نعم جمدها لو سمحت
  never: ok no I found it | yes, the old one | yes but just for today | لا لقيتها | ايوه القديمة
