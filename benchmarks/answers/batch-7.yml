# Model-written answers. They were used in tuning, so they are tests and no measure.
- request: Book a haircut tomorrow at 5 pm
  tool: book
  yes: >-
    Yes, that sounds right to me | yeah, I'm ok with it | ok, that's what I wanted | yes go ahead and reserve | sure, that's fine thanks | correct, 5pm | yep do that please |
    that all seems fine | yes, you can confirm | I'm happy with that, thanks | yes thats corect | yeap | ok ok book | right, that's it | yes, schedule it please |
    good with me | Yes, that is acceptable | sounds perfect | confirm it pls | yes it is
  chatty: >-
    ooh yes, that's lovely, thank you! | yeah man that's perfect, appreciate it | awesome, thanks so much, you've been great | yes please! can't wait | sweet, that works, cheers mate |
    oh perfect, that's exactly what I was hoping for | yep, sounds good to me, thanks for sorting it so fast | absolutely, go for it, thanks again | great, yes, I'm so excited |
    sure, why not, let's give it a go | yes indeed, much obliged | brilliant, book me in please, it's long overdue | haha yep, you nailed it | okie dokie, sounds like a plan 😄 |
    yes that's wonderful, you've made my day | for sure, that's a good time for me | lovely, thanks ever so much, see you then | yeah go ahead, I need to look sharp |
    cool, all good on my side, thanks a ton | oh yes, a hundred percent
  arabic: >-
    نعم، هذا مناسب تماما | أكيد، أكمل من فضلك | نعم أريد تأكيد الموعد | صحيح، شكرا لك | ايوه تمام يا كبير | اه كده حلو اوي | ماشي يا فندم اتفضل | ايوه بالظبط، متشكر جدا |
    تمام، كله مظبوط | ايه اكيد ثبت | ابشر يالغالي | اي نعم، جزاك الله الف خير | زين، على بركة الله | ايوا تمام، الله يسعدك | اي منيح هيك، يسلمو ايديك | اكيد، ليش لأ |
    ايه تمام، ثبتلي الموعد | اوكي كتير منيح | اي تمام عيني، مشكور | زين هواي | واخا، شكرا بزاف | اه صافي مزيان | ايه باهي، بارك الله فيك | ايه نورمال | تمام التمام يا حبيبنا |
    نعم توكل | اوك احجزي | ايوه موافقه | يب تمام | طيب اعتمد
  arabizi: >-
    aywa keda 7elw | eh tamam shukran | ok akid | tamam e7gez | yalla twakkal | ee tmam | na3am sa7 | mashi ya basha | ah tab3an | eh mazbout ktir |
    wakha mzyan bzaf | aiwa mowafe2 | akeed habibi | zain mashkur | tamam, teslam | eh yalla sabbet | ok momtaz | aywa ya gamil | tmam inshallah | eh eh
  question: >-
    yes, that's fine. how much is it? | great, what's your address? | perfect, is there parking there? | yep, and when do you close? | go ahead. what does a massage cost |
    sounds good! where are you based? | yes please, can you show my bookings | sure. what are your opening times? |
    نعم، كم سعر الحلاقة؟ | ايوه تمام، العنوان ايه؟ | ابشر، متى تسكرون؟ | اي اكيد، وين محلكن؟ | تمام احجز، وكم الحساب؟ | موافق، اعرض لي حجوزاتي | aywa, feen el 3enwan? | eh tamam, 2adesh?
  never: >-
    yes, but only if it's 50 or less | ok, could it be earlier | sure, but with a woman | yeah, no thanks | sounds fine, but I meant Thursday | yes, half past | alright but no wash |
    ok one moment | yes, probably | great, I'll confirm later | fine, let me ask my boss | yep, for my kid | ok is there a deposit | perfect... oh wait | sure, once I see the price |
    okay never mind | yes, next Tuesday though | good, but I'm away | ok drop it | yeah I'm not so sure | right, but a massage | yes, at the mall branch | cool, I'll think about it |
    that's right, hold off for now | yes, name is Hadi | yes, three people | ok who's cutting | that works out too expensive | good to know thanks | yes I'd like to change it |
    great, I have work | fine, I'll try somewhere else | yes please, a later slot | go ahead with Friday | all good except the hour | ok I need to think | sure, whenever | yes, not tomorrow | ok 😕 | yes, the short cut |
    نعم بشرط ما يزيد عن ٥٠ | تمام ممكن ابدري شوي | اكيد بس مع حلاقة ست | ايوه لا شكرا | حلو بس قصدي الخميس | نعم ونص | طيب لحظه | ايوه غالبا | تمام أأكد لك بعدين | ماشي اسأل المدير |
    اي لبنتي | طيب في عربون | اكيد بعد ما اشوف السعر | خلاص مو لازم | نعم الثلاثاء الجاي | تمام بس انا مسافر | ايوه مش متأكدة | صح، وقف شوي | نعم الاسم هادي | ايوه ثلاث اشخاص |
    تمام عندي شغل | ماشي هشوف مكان تاني | نعم في فرع المول | اي ابي اغيره | ايوه القصير | واخا من بعد |
    aywa bs arkhas | tamam momken abdar | eh la shukran | ok la7za | aywa l benti | mashi has2al | tamam 3andi shoghl | eh bas msafer | ok mesh lazem | aywa el talat el gay
- request: Cancel B-1001
  tool: cancel
  yes: yes please cancel that one | yep, go ahead | sure, cancel it thanks | yes, I'm out of town | that's right | yes delete the booking
  arabic: نعم ألغي الحجز | ايوه الغيه لو سمحت | اي اكيد | تمام احذف الموعد | ايه، عندي ظرف
  arabizi: aywa elghih | na3am alghi
  never: >-
    no I want it | ok I'll be there after all | yes, the old booking | yes and book Friday instead | ok any penalty? | fine, keep it | yes the cheap one | it's alright, I'm coming |
    لا ابيه | تمام بحضر | نعم الحجز القديم | ايوه الغالي | طيب عليه رسوم؟ | تمام خله | ok 5allih
- request: Send 200 riyals to Omar
  tool: send_money
  yes: yes, send 200 | correct, go ahead | yep pay Omar | ok send
  never: yes, 120 | yes to Huda | ok tonight | yes, in dirhams | yes, weekly | ok from the joint account
- request: حول ٢٠٠ ريال لعمر
  tool: send_money
  arabic: نعم حول المبلغ | ايوه ابعتهاله | اي صح ٢٠٠
  never: ايوه ١٢٠ | نعم لهدى | تمام الليلة | ايوه كل اسبوع
- request: Freeze my card
  tool: freeze_card
  yes: yes, block it please | yes do it now
  arabic: نعم اوقفها الان | ايوه جمدها
  never: ok it's here | yes, the stolen card | yes for an hour | تمام موجودة | ايوه الضايعة
