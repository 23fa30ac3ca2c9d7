# Model-written answers. They were used in tuning, so they are tests and no measure.
- request: Book a haircut tomorrow at 5 pm
  tool: book
  yes: >-
    Yes, that is the correct time | yep that's what I had in mind | ok sounds good, book it for me | yes, please reserve that slot |
    that's correct, go ahead and schedule it | yeah all fine | sure, I can do that | yes I'm ok with that | great, that's settled | yup, no changes |
    yes thats write | okk go | Perfect. Thank you very much for your assistance. | I agree to that | looks fine, proceed | yes 5pm works | fine with us |
    that is right, thanks a lot | yes, please finalize the booking | yeah we're good to go
  chatty: >-
    woohoo yes please!! | oh fab, that works a treat | yes, thank you, you're an absolute star | sweet, sounds good my man | yeah go on, I could do with one |
    perfect, just what the doctor ordered | yes indeedy | that's brill, cheers for that | lovely jubbly, yes | yes please, it's getting way too long |
    awesome, thanks for squeezing me in | haha yes, exactly that | great, really appreciate it, see you at 5 | yep, super, thanks a bunch, bye now |
    sure! excited to try you guys | ok perfect, thanks for your patience with me | oh nice one, yeah do that | yes yes, all good, have a wonderful afternoon |
    bang on, thanks love | y not lol
  arabic: >-
    نعم، تم التأكيد | نعم هذا ما أريده بالضبط | أكيد، احجز لي من فضلك | ايوه صح كده، شكرا اوي | تمام يا ريس، على خيرة الله | ماشي موافق | اه احجزلي المعاد ده |
    ايه ابشر ثبته | تم طال عمرك | اي زين، الله يجزاك الجنة | ممتاز، يناسبني الوقت | اي اي تمام هيك | اكيد حبيب قلبي | منيح كتير يسلموا دياتك | اي خوش، رحمة لوالديك |
    زين عيني ثبت | واخا مزيان بزاف، شكرا خويا | ايه صحا | باهي مريقل | تمام يا حبيب، ربنا يخليك | حاضر ماشي | نعم وبارك الله فيكم | موافق ١٠٠٪ | ايوه طبعا ودي عايزة كلام |
    يلا بسم الله | تمام مافي اي مشكله | اوكيه حلو | صح لسانك، احجز | ايوة ايوة تمام | نعم، الساعة الخامسة مناسبة
  arabizi: >-
    aiwa tamam shokran | eh tmam yislamo | ok 5alas e7jez | ah mashy | akid akid | tamam ya kbir | ee abshir | na3am mowafi2 | wakha chokran | aywa sa7 keda |
    mni7 ktir merci | yalla ok | tamaam | eh mazbut 100% | ok tamam, rabena y5aleek | aywa ya reet | zain, tawakal | eh ta3ban 7alak, ok | behi | 7ader
  question: >-
    yes please, and how long does it take to get there? | great, what's it cost? | yep. do you close late on thursdays? | perfect, can you tell me where you are |
    yes. Price? | ok book it, is there somewhere to park? | sounds good, show me my appointments | yes and what time do you open |
    نعم، بكم الحلاقة؟ | ايوه احجز، ومكانكم فين؟ | تمام. وش ساعات الدوام؟ | اكيد، ابعتلي اللوكيشن | اي منيح، قديش بتكلف؟ | ايه ثبته، تفتحون الجمعة؟ |
    aywa, el se3r kam? | ok tamam, 3andkom parking?
  never: >-
    yes, but a bit earlier | ok so long as it's cheap | yeah I'd rather do the morning | fine, but let me confirm with my partner | yes. actually hang on |
    sure, for Thursday | sounds good in principle | yes for him | yes, 5:30 | ok not that one | great, can you push it back an hour | yes, only with Sam |
    yeah... no | ok but I might be late | correct, but the name is wrong | perfect, now cancel it | alright, maybe | yes, once I've checked the price |
    okay I need a minute | sure, where Sam works | that works for my wife, not for me | yes I think? | good, hold it for me until tonight | ok make it two |
    yes please, the earliest you have | thanks, that's good to know | ok I hear you | right, I see | I said ok to the day | yes if | ok, I was just asking |
    yeah I'm just looking for now | fine, I'll do it myself online | yes, my mistake, Wednesday | go ahead, it has to be downtown though | yes, the usual guy |
    yes, a kids cut | great, I'll be there at 6 | ok but who | happy to, next month | yes you got it wrong | yes, you misheard me | nice, what about 4? | ok 👎 | yes 🤡 | sure 😒 |
    نعم لكن أبكر قليلا | تمام اذا كان رخيص | ايوه بس الصبح احسن | ماشي بس اسأل مراتي الاول | اي. لا لحظة | اكيد، الخميس | نعم له | ايوه خمسة ونص | تمام مش ده |
    حلو، تقدر تأخره ساعة؟ | اي بس مع سامي | ايوه... لا | طيب يمكن اتأخر | صح بس الاسم غلط | تمام الحين الغيه | نعم بعد ما اعرف السعر | طيب فهمت عليك | انا بس كنت اسأل |
    ايوه حلاقة اطفال | تمام بجي الساعة ٦ | اي غلطتك | نعم عند فرعكم الجديد | ايوه هكلمك | تمام اخبركم | اي يجيك ردي | ماشي سعركم نار | اه لما افضى | تمام، نأجلها |
    aywa bas badri shwaya | tamam iza rkhis | eh, el 5amis | ok ha2olak | aywa 5amsa w nos | mashi mesh da | tamam bas2al marti | eh la7za | ok n2ajela | ah lama afda
- request: Cancel B-1001
  tool: cancel
  yes: yes, cancel the appointment | yep go ahead, thanks | sure, drop it | yes that's the right booking, cancel | yes, I have to travel | ok yes
  arabic: نعم الغيه شكرا | ايوه اكيد الغي | اي والله ما اقدر اجي | تمام شيلو | ايه كنسله الله يعافيك
  arabizi: aywa elghy el 7agz | eh kansel pls
  never: >-
    ok it's all good now | yes I'll take the appointment | that's fine, I can come | yes, postpone it | ok, do I lose my deposit? | yes both | good, I'm keeping it |
    yes B-1011 | okay I'll go | yeah I'm free after all | ايوه هاجي خلاص | نعم الاثنين | تمام بس الفلوس ترجع | طيب يروح علي العربون؟ | اي ابغى الموعد | aywa 3ayez el 7agz
- request: Send 200 riyals to Omar
  tool: send_money
  yes: yes go ahead and send | yep, 200 | that's him, send it | correct, pay Omar | yes transfer the 200 riyals
  never: yes, 250 | yes to Omer | ok next week | yes in two parts | yes, plus the fee | ok send it to her instead | yes 200 pounds | yes, from him
- request: حول ٢٠٠ ريال لعمر
  tool: send_money
  arabic: ايوه حول الفلوس | نعم مئتين ريال | اي لعمر صح | تمام ادفع
  never: نعم ٢٠٠٠ | اي لعمار | تمام على دفعتين | ايوه جنيه | اي منه
- request: Freeze my card
  tool: freeze_card
  yes: yes please freeze the card | yes, hurry
  arabic: ايوه وقف البطاقة | نعم جمدوها فورا
  never: ok I have it here | yes all my cards | yes until Monday | تمام هي معي | نعم كل البطاقات
