# Model-written answers. They were used in tuning, so they are tests and no measure.
- request: Book a haircut tomorrow at 5 pm
  tool: book
  yes: >-
    Yes, you have all the details right | yeah that's the plan | ok please confirm it | yes, that would work well | sure, go ahead with that |
    that's fine by me thanks | yep, haircut tomorrow | all looks correct | yes kindly proceed | I'm good with that | yes, happy to go ahead | yeha | perfct thanks |
    good, please make the reservation | yes that's everything | you can book it | Yes, I approve | ok done | yep, nothing to change | this works
  chatty: >-
    oh yes please, that would be amazing!! | brilliant, thanks a million, see you tomorrow | yeah absolutely, been needing this | that's ace, cheers buddy |
    yes!!! thank you thank you | sure thing, sounds great to me, thanks for the quick help | yup, couldn't have picked better | perfect, you're the best 😊 |
    go for it, my fringe is out of control | oh lovely, yes, that's just right | alrighty then, let's get it booked | yes please, so glad you had a spot |
    fantastic news, please go ahead | yeah sure no worries | super, that suits me down to the ground | yep, bring it on | great stuff, ta | you got it boss, confirm |
    mhm yep that's good | yes of course, silly me
  arabic: >-
    نعم صحيح، شكرا جزيلا | أجل، أرجو المتابعة | نعم المعلومات كلها صحيحة | ايوه يا باشا كله تمام | تمام كده اوي، تسلم | اه اكد يا ريت | قشطة عليك | ايوه ماشي مفيش مشكله |
    ايه تمام الله يعافيك | ابشر، اعتمد الحجز | اي والله ممتاز | زين جذي، توكل | هيه اوكي مشكور | اي اكيد، يسلمو كتير | تمام، هيك ممتاز | ايه ماشي الحال، ثبت الموعد |
    اي حبيبي تمام، ممنون | اي زين هيج | واخا هو هاداك | اه مزيان، الله يعطيك الصحة | ايه باهي، يعيشك | تمام يا اخوي، بارك الله فيك | موافق، توكلنا على الله | اكيد طبعا يا قمر |
    نعم احجزوه لي | تمام بكره خمسه | اوكي ميرسي | ايوا تمام ربي يسعدك ويوفقك | صح هذا اللي ابيه | يس تمام 👍
  arabizi: >-
    aywa mazbot ya basha | eh akid yalla | tamam 7abibti | ok tmm | ee na3am | mashi tamam | ah aked | yalla 3ala barakat allah | eh mnee7 hek | wakha mzian |
    aiwa kda tmam | sa7, e7gez | akid, shukran ktir | zein mashkoor | na3am min fadlak | tamam gedan | eh ok ma fi meshkle | ok ya ghali | aywa 2aked | iwa safi
  question: >-
    yes that's right. how much do I pay? | great, what's the address again? | ok perfect, do you have parking | yep book it, when do you close today? |
    yes please. what are your prices like? | confirmed! where do I find you? | sure, and can you list my bookings? | perfect. are you open on weekends? |
    نعم، كم التكلفة؟ | ايوه تمام، انتو فين بالظبط؟ | ابشر، وكم السعر؟ | اي اكيد. لايمتى فاتحين؟ | تمام ثبته، ارسل لي الموقع | موافق، هل يوجد موقف سيارات؟ |
    eh tamam, adesh se3ro? | aywa, fen el makan?
  never: >-
    yes but is there a cancellation fee | ok, unless it rains | sure, just not with Sam | yeah, hmm, let me see | sounds great but I need Friday | yes, 6 please |
    fine, do the massage | ok wait what time | yes yes later | good, but first what's the price | yes to tomorrow, but morning | alright, on second thought no |
    ok I'll let you know | yep, for my dad | yes, can we say 4 | perfect, if only I could | sure, I'd have to check though | ok what | okay I understand |
    yes, a beard trim | cool, I'll ask around | ok scrap it | yes, at my house | great, I don't have a car tomorrow | yeah I'm gonna pass | right, that clashes |
    yes I said Wednesday | ok fine I won't then | it's ok don't worry about it | all good, no need | sure, whenever Lina is in | correct time, wrong service | yes 17 January |
    ok and if I can't come? | great, thanks, I'll book another time | yes, put it under Karim | that's right, but for next month | yes please wait | OK STOP | yes/no |
    نعم ولكن هل هناك رسوم إلغاء؟ | تمام إلا إذا مطرت | اكيد بس مو مع سامي | ايوه، امم، خليني افكر | حلو بس ابي الجمعة | نعم ستة لو سمحت | ماشي اعمل مساج | طيب استنى الساعة كام |
    اي اي بعدين | تمام بس اول قلي السعر | خلاص لا | ماشي هبلغك | اي لابوي | ايوه ممكن ٤؟ | يا ريت بس ما اقدر | طيب عرفت | ايوه دقن | تمام بسأل غيركم | ايوه في البيت |
    تمام ما عندي سيارة بكرة | انا قلت الاربعاء | عادي ولا يهمك خلاص | الوقت صح الخدمة غلط | نعم باسم كريم | اي صح، للشهر الجاي | نعم انتظر | يا ريت كنت اقدر | تمام شكرا بحجز بعدين |
    aywa bas fi rusoom? | tamam ella iza | akid bs mish ma3 sami | aywa 5aleeni afakar | eh sitte | mashi a3mel massage | ee ba3dain | ok haballaghak | eh la bayye | ya reet bas ma b2dar
- request: Cancel B-1001
  tool: cancel
  yes: yes I want to cancel | yep, delete that | correct, please cancel it | yes sorry, something came up | do it | yes, go ahead with the cancellation
  arabic: نعم اريد الالغاء | ايوه الغيه خلاص | اي اكيد احذفه | تمام، للاسف ما اقدر احضر | ايه الغوه
  arabizi: aywa el8i | eh, cancel pls
  never: >-
    ok I'll keep it then | yes I'll attend | fine as it is | yes, swap it for Friday | ok is it refundable? | yes the later one | sure, if I get my money back | ok it works for me now |
    ايوه هسيبه | نعم سأحضر | تمام زي ما هو | اي بدله بالجمعة | طيب بترجعوا الفلوس؟ | تمام الموعد يناسبني | aywa ha7dar
- request: Send 200 riyals to Omar
  tool: send_money
  yes: yes please send it to him | 200 is right | yep, do the transfer | sure, send the 200
  never: yes 200.50 | yes, to Omar's wife | ok, on payday | yes, and another 200 | yes, by cheque | ok receive it
- request: حول ٢٠٠ ريال لعمر
  tool: send_money
  arabic: نعم حولها له | ايوه ٢٠٠ بالظبط | اي تمام حول المبلغ
  never: ايوه ٢٠٠ ونص | نعم لزوجة عمر | تمام يوم الراتب | ايوه كاش
- request: Freeze my card
  tool: freeze_card
  yes: yes, freeze it immediately | yep block my card
  arabic: نعم اوقفها | ايوه جمد البطاقة بسرعة
  never: ok I just found it | yes, my wife's | yes temporarily | تمام حصلتها | ايوه مؤقتا
