# Model-written and model-labelled, before Turnout first ran on them.
defaults:
  now: 2027-04-04T08:00+03:00  # A Sunday.
  results:
    instructors:
    - {id: i1, name: Samer Haddad, name_ar: سامر حداد, gearbox: manual}
    - {id: i2, name: Lina Khoury, name_ar: لينا خوري, gearbox: automatic}
    - {id: i3, name: Omar Nassar, name_ar: عمر نصار, gearbox: manual}
    free_times: [{time: "09:00"}, {time: "11:30"}, {time: "15:00"}, {time: "17:00"}]
    my_lessons:
    - {id: L-2031, instructor: Samer Haddad, date: "2027-03-30", time: "09:00", status: done}
    - {id: L-2044, instructor: Samer Haddad, date: "2027-04-06", time: "10:00", status: booked}
    - {id: L-2058, instructor: Lina Khoury, date: "2027-04-08", time: "16:00", status: booked}
    balance: {owed: 84}
    book_lesson: {id: L-2100}
    cancel_lesson: {ok: true}
    move_lesson: {ok: true}
    pay: {ok: true}
    change_phone: {ok: true}
conversations:
- {name: in one go, turns: [hi can i get a lesson w lina tmrw 3pm, yep], writes: [&lina {tool: book_lesson, arguments: {instructor_id: i2, date: 2027-04-05, time: "15:00"}}]}
- {name: step by step, turns: [need to book a lesson, omar, wednesday, "1130", "yes"], writes: [{tool: book_lesson, arguments: {instructor_id: i3, date: 2027-04-07, time: "11:30"}}]}
- {name: from the free times, turns: [is lina free tomorow?, ok 3 works, yes thx], writes: [*lina]}
- {name: the earliest, turns: [book me with samer on thursday, earliest one pls, perfect], writes: [{tool: book_lesson, arguments: {instructor_id: i1, date: 2027-04-08, time: "09:00"}}]}
- {name: another instructor, turns: [lesson with omar tomorrow at 3pm, oh wait i meant lina, "yes"], writes: [*lina]}
- {name: a taken time, turns: [book lina tomorrow at 1pm, fine 3 then, go for it], writes: [*lina]}
- {name: the price in between, turns: [i wanna book a lesson with lina, {say: hw much is it btw, expect: {reply: 12 dinars}}, tomorrow, 3pm, ok book it], writes: [*lina]}
- {name: by the gearbox, turns: [book a lesson tomorrow at 3pm, whoever teaches automatic, "yes"], writes: [*lina]}
- {name: cancels by the day, turns: [something came up cant do tuesday sorry, yes cancel it], writes: [&tuesday {tool: cancel_lesson, arguments: {lesson_id: L-2044}}]}
- {name: cancels by the instructor, turns: [pls cancle the one with lina, y], writes: [&thursday {tool: cancel_lesson, arguments: {lesson_id: L-2058}}]}
- {name: cancels the other, turns: [cancel my next lesson, no not that one the other one, "yes"], writes: [*thursday]}
- {name: cancels both, turns: ["im travelling, cancel all my lessons", "yes", "yes"], writes: [*tuesday, *thursday]}
- {name: the fee first, turns: [cancel tuesdays lesson, {say: "will i be charged if i cancel late?", expect: {reply: 12 hours}}, nah leave it then], writes: []}
- {name: moves with both days, turns: [can u push my tuesday lesson to wednesday 5pm, "yes"], writes: [&moved {tool: move_lesson, arguments: {lesson_id: L-2044, date: 2027-04-07, time: "17:00"}}]}
- {name: moves and corrects, turns: [reschedule 2044, wed at 4pm, "sorry 5", correct], writes: [*moved]}
- {name: moves instead of cancelling, turns: [cancel my tuesday lesson, actually can i move it to wednesday at 5pm instead, "yes"], writes: [*moved]}
- {name: pays after the balance, turns: [{say: what do i still owe u guys, expect: {reply: "84"}}, ok pay fifty now, confirm], writes: [&fifty {tool: pay, arguments: {amount: 50}}]}
- {name: a new number, turns: [my number changed its 079 555 0142 now, yes thats right], writes: [{tool: change_phone, arguments: {phone: 079 555 0142}}]}
- {name: what to bring, turns: [{say: "do i need to bring anything with me?", expect: {reply: national ID}}], writes: []}
- {name: no such service, turns: [{say: "can i buy a used car from you", expect: {status: completed, tool: null}}, {say: let me speak to a real person, expect: {status: handed_off}}], writes: []}
- {name: حجز كامل, turns: [مرحبا بدي احجز درس مع لينا بكرا الساعة ٣ العصر, اه تمام], writes: [*lina]}
- {name: حجز على مراحل, turns: [بدي درس, مع عمر, الاربعا, ٥ المسا, ماشي], writes: [{tool: book_lesson, arguments: {instructor_id: i3, date: 2027-04-07, time: "17:00"}}]}
- {name: من الأوقات, turns: [شو الاوقات الفاضية عند لينا بكرة؟, احجزلي التالت, ايوه], writes: [*lina]}
- {name: تصحيح اليوم, turns: [احجز لي مع لينا الثلاثاء الساعة 3, لا لا قصدي بكرة, نعم], writes: [*lina]}
- {name: سؤال عن المكان, turns: [ابغى درس مع لينا بكرة الساعة 3, {say: طيب وين موقعكم بالزبط, expect: {reply: الجاردنز}}, خلص ثبته], writes: [*lina]}
- {name: إلغاء باليوم, turns: [ما بقدر اجي يوم الخميس, اي الغيه], writes: [*thursday]}
- {name: إلغاء من القائمة, turns: [عايز الغي الدرس, الاولاني, ايوة], writes: [*tuesday]}
- {name: تراجع, turns: [الغي درس الثلاثاء, لا خليه زي ما هو], writes: []}
- {name: تأجيل, turns: [ممكن نأجل درس الثلاثا للاربعاء الساعه ٥ مساء, تمام يسلمو], writes: [*moved]}
- {name: دفع بالكلمات, turns: [بدي ادفع خمسة وتلاتين دينار, اكيد], writes: [{tool: pay, arguments: {amount: 35}}]}
- {name: رصيد ودروس, turns: [{say: قديش ضايل علي؟ ومتى درسي الجاي؟, expect: {reply: ["84", "10:00"]}}], writes: []}
- {name: شكوى, turns: [{say: المدرب تأخر ساعة وهاي تالت مرة بدي احكي مع المسؤول, expect: {status: handed_off}}], writes: []}
- {name: mixed booking, turns: [بدي book a lesson مع Lina بكرا at 3, ok], writes: [*lina]}
- {name: mixed cancelling, turns: [ممكن cancel للـ lesson تبع Thursday, yes please], writes: [*thursday]}
- {name: mixed moving, turns: [ابي اسوي reschedule لدرس الثلاثاء, Wednesday 5pm, تمام], writes: [*moved]}
- {name: mixed paying, turns: [بدي اعمل payment, 50 jd, اوكي], writes: [*fifty]}
- {name: arabizi booking, turns: [bdi a7jez dars ma3 lina bukra el sa3a 3, ah tamam], writes: [*lina]}
- {name: arabizi cancelling, turns: [3ayez alghi dars el khamees, aywa], writes: [*thursday]}
- {name: arabizi price, turns: [{say: "2adesh se3r el dars?", expect: {reply: "12"}}], writes: []}
- {name: arabizi paying, turns: [badi adfa3 40, la2 50, eh], writes: [*fifty]}
