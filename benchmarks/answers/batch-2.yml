# Model-written answers. They were used in tuning, so they are tests and no measure.
- request: Book a haircut tomorrow at 5 pm
  tool: book
  yes: >-
    yes that should be fine | yeah that'll do nicely | sounds like a plan, thanks! | yep, go ahead and put that in |
    please go ahead with the booking | that's exactly what I'm after | all correct, thank you | yes, looks good from here |
    ok that's fine, see you then | sure, that time works | yas | okey thx | yep all good 👍 | confirmd | yes plese |
    Yes, I'd like to go ahead | that suits me just fine | yeah works for me mate | fine, book it | yes, you've got it right
  chatty: >-
    oh wonderful, yes please, I've been putting this off for weeks | yes!! you just made my week | perfect, my wife will be so happy lol |
    yeah that's great, thanks for being so quick about it | amazing, yes, I look like a caveman right now |
    yes please and thank you, you've been super helpful | go on then, why not, treat myself | brilliant, that's a load off my mind |
    yep, that's perfect, I finish work right around the corner | sure thing boss, appreciate ya | awesome sauce, do it |
    yes yes yes a thousand times yes | lovely stuff, ta very much | heck yes, it's about time | great, looking forward to it! |
    sounds good to me, have a nice evening | yes, that's lovely dear, thank you ever so much | cool beans | bet | yeah man lets gooo
  arabic: >-
    نعم، أؤكد الحجز | أجل، هذا صحيح تماماً | ايوه كده مظبوط يا فندم | تمام يا جميل احجزهولي | اي تمام ثبتلي ياه | إي والله زين، مشكور وما قصرت |
    ايه اعتمده طال عمرك | اكيد، يعطيك الف عافية | ماشي كلامك | تمام هيك منيح كتير | اي عيني صحيح | واخا صافي توكلنا على الله |
    ايه باهي يعطيك الصحة | تمام يا زول | موافق على الموعد | اوكي حبيبي تسلم | نعم من فضلك، الموعد مناسب | اه يا ريت تحجزلي | هيه زين جي |
    ايوا الله يرضى عليك | طيب ممتاز، اتفقنا | تمام، على بركة الله | يس اكيد | اي طبعاً، هذا اللي ابغاه | حلو، الوقت يناسبني |
    ايوه تمام، شعري طول اوي | يا سلام عليك، احجز | نعم، لا بأس بذلك | عظيم، شكراً على المساعدة | اي سجلني الله يسعدك
  arabizi: >-
    aywa keda tamam awi | eh mazbout, ysallemon | ok ya 3am e7gez | tamam ya m3allem | ah yaret | ee wallah zain | akeed ya 5ayye |
    eh tamem, 3al barake | wakha a sidi | iyeh mzyan bzaf | mashi ya rayes, shokran | na3am sa7i7 | aiwa bzabt keda | yalla sabbetli yeh |
    ok 7abibi mashkour | tmam, allah y3afik | eh fi majal, ok | 7elw awi, etafa2na | ah akid tab3an | tayeb mashy
  question: >-
    yes please! how much will that be? | great. is there parking nearby? | yep. what time do you shut | perfect, and where exactly are you? |
    ok book it. whats the price btw | sure. could you send me the address? | yes, and can I see my bookings | confirmed. are you open fridays? |
    نعم، وأين موقعكم؟ | تمام احجز، كم يكلف؟ | ايوه تمام. هو العنوان فين؟ | اكيد، لأي ساعة فاتحين؟ | اي ثبته، وعندكم مواقف؟ | موافق. ما سعر الحلاقة؟ |
    aywa tamam, el 3enwan fein? | eh akid. 2adesh el se3r?
  never: >-
    yes, happy with the other barber | yeah the thing is I'm working | sure, right after my meeting | yes, for my daughter |
    ok but shorter | yes in theory | ok let me get back to you | yeah nah | fine I guess | yes and no | yes, half an hour earlier |
    sounds good but I can't | great, any chance of 6? | perfect, though Wednesday's better | yes at your other branch | ok give me 5 |
    right, so that's Wednesday? | yes assuming Sam is in | okay hang tight | good, now change the day | sure, in a few weeks |
    yes that's perfect, my brother is the one coming | great, I'll pop by and book in person | ok I'll call you | yes with a beard trim |
    I was going to say yes | almost perfect | that would have been great | yes? no? I don't know | ok so who is the barber | fine. be that way |
    yeah good luck with that | ok that's too late for me | yes that's great, I'm out of the country though | sure, as soon as I find a sitter |
    love to, can't | yes that's right, I won't be coming | cool, I'll let my wife decide | ok, one thing first | yes, pending my boss's ok |
    good but no | ok gimme a min | yes, 5 am | yes, next tuesday | ok I'll sleep on it | it's fine, I found another place | perfect, I'm in Paris tomorrow |
    ok I give up | yes that's fine, my husband wants a massage instead | alright, I'm out | ok I'm off | good enough for someone else |
    نعم ولكن بعد المغرب | تمام بس اشوف جدولي | ايوه لو فيه خصم | اوكي خلها الاربعاء | ماشي بس مش دلوقتي | اي، لولدي | تمام، في الفرع الثاني |
    طيب اصبر علي | موافق مبدئيا | نعم بشرط | ايوه يعني مش عارف | تمام هبقى اكلمك | اكيد مو بكرة | زين خل اتاكد | ايوه صح، انا مسافر بكرة |
    تمام بس غالي | حلو، بس الوقت ما يناسبني | ايوه مع حلاقة دقن | نعم الساعة ستة | طيب نشوف | والله فكرة، بعطيك خبر | ماشي، سيبها دلوقتي |
    اه لا لا | تمام خلاص مش عايز | اي بس ابي احمد | واخا نشوف من بعد | صح، بس انا قلت مساج | تمام الاسبوع الجاي | خير ان شاء الله | ايوه ما اقدر |
    aywa bas ba3d el maghreb | tamam hashoof | eh bas badde massage | ok 5alliha bokra el sob7 | mashi, hab2a akalemak | ah la2 | tamam lw fi 5asm |
    aywa l ebni | eh, ntor shway | wakha mn b3d | tamam msh delwa2ty | ee bs mo bacher
- request: Cancel B-1001
  tool: cancel
  yes: >-
    yes go ahead | yep cancel that booking | yes, sorry, plans changed | that's the one, cancel it | please do | yes, I'm afraid so |
    correct | yeah I won't be able to make it | yes, remove it | yes unfortunately
  arabic: نعم ألغه من فضلك | ايوه الغيه معلش | اي للاسف صار عندي ظرف | اكيد كنسل | نعم، أؤكد الإلغاء | ايوه شيله | تمام الغي الحجز | اه لو سمحت
  arabizi: aywa el8ih | eh la8i | ah cancel law sama7t | yes kansel
  never: >-
    it's fine | oh it's ok, I can come now | yes I love it | ok I'll be there | no wait keep it | yes, and rebook for friday | ok only if it's free |
    yes I'd like to keep my slot | fine, I'll take it | ok count me in | yes confirm my appointment | yeah my meeting got moved so I can make it |
    yes the friday one | ok what's the fee | yeah sorry I meant B-1010 | yes, the problem is solved | ok I'm not busy anymore |
    ايوه انا جاي | تمام خلاص هاجي | نعم ثبت الحجز | لا خليه | اي بس رجعوا فلوسي | طيب فيه رسوم؟ | ايوه الحجز التاني | تمام انحلت المشكلة | aywa 5alih | tamam ana gay
- request: Send 200 riyals to Omar
  tool: send_money
  yes: >-
    yes send it | yep 200 to Omar | correct, make the transfer | go ahead, he's waiting on it | yes that's the right amount | send it over |
    yup, pay him | yes two hundred | ok transfer it now please | that's right, Omar
  question: yes, and what's my balance after that? | send it. how much do I have left?
  never: >-
    yes 2000 | yes to Omar Ali | yes, 200 dollars | ok, from my savings | yes plus 50 | yes, twice | yes monthly | ok tomorrow | yes to Ammar |
    yes, 200 each | sure, minus the fee | yes 20 | yes two hundred and fifty | ok is it safe | yes, from Omar | yes he owes me that | yes, 200k
- request: حول ٢٠٠ ريال لعمر
  tool: send_money
  arabic: ايوه حولها | نعم ٢٠٠ ريال لعمر | اي صح ميتين | تمام ارسل المبلغ | اكيد حول له | نعم نفذ التحويل | ايوه ابعتهم | صحيح، توكل
  question: نعم، وكم رصيدي؟ | ايوه حول. كم باقي في الحساب؟
  never: ايوه ميتين وخمسين | نعم لعمرو | تمام بكرة | اي من حساب التوفير | نعم ٢٠٠ دولار | ايوه كل شهر | تمام الفين | اي لاخو عمر | نعم مرتين | ايوه نصهم
- request: Freeze my card
  tool: freeze_card
  yes: yes freeze it | yes block it now | yes please, I lost it | do it quick | yes asap, someone stole it
  arabic: ايه وقفها | نعم جمدها | ايوه بسرعة ضاعت مني | اي اوقفها الحين
  never: oh it's fine, I found it | ok found it | yes, the other card | yes for a day | ok unfreeze it | تمام لقيتها | ايوه البطاقة التانية | ok I need it today
