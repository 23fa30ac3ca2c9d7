# Model-written and model-labelled, before Turnout first ran on them.
defaults:
  now: 2027-04-11T09:30+03:00  # A Sunday.
  results:
    my_cars: [{id: c1, make: Toyota, model: Camry, model_ar: كامري, year: 2021}, {id: c2, make: Nissan, model: Patrol, model_ar: باترول, year: 2019}]
    free_slots: []
    my_bookings:
    - {id: 5521, car: Camry, job: tyres, date: "2027-04-13", time: "16:00"}
    - {id: 5560, car: Patrol, job: ac, date: "2027-04-21", time: "09:00"}
    repair_status: {stage: painting, ready_on: "2027-04-14"}
    price: {riyals: 220}
    book_service: {id: 5600}
    move_booking: {ok: true}
    cancel_booking: {ok: true}
    tow: {ok: true}
  stubs:
  - {tool: free_slots, arguments: {date: "2027-04-12"}, result: [{id: m9, date: "2027-04-12", time: "09:00"}, {id: m14, date: "2027-04-12", time: "14:00"}, {id: m17, date: "2027-04-12", time: "17:30"}]}
  - {tool: free_slots, arguments: {date: "2027-04-15"}, result: [{id: t10, date: "2027-04-15", time: "10:00"}, {id: t16, date: "2027-04-15", time: "16:00"}]}
conversations:
- {name: books at once, turns: [oil change for the camry tmrw 2pm, "yes"], writes: [&oil {tool: book_service, arguments: {car_id: c1, job: oil, slot_id: m14}}]}
- {name: books step by step, turns: [hi need to get my car serviced, camry, oil, tomorrow, 2 pm, yes pls], writes: [*oil]}
- {name: books from the slots, turns: [{say: "anything open thursday?", expect: {reply: "16:00"}}, "4pm pls, brakes on the patrol", ok], writes: [&brakes {tool: book_service, arguments: {car_id: c2, job: brakes, slot_id: t16}}]}
- {name: a time that is taken, turns: [book brakes for my nissan thursday at 1pm, ok 4 then, "yes"], writes: [*brakes]}
- {name: a full day, turns: [patrol needs new brake pads can i come wednesday, thursday then, the later one, yep], writes: [*brakes]}
- {name: another car, turns: [book oil change patrol tomorrow 14:00, sorry its for the toyota, "yes"], writes: [*oil]}
- {name: another day, turns: [book brakes patrol tomorrow at 9am, can we do thursday 4pm instead, perfect], writes: [*brakes]}
- {name: the price at the confirmation, turns: [book camry oil tomorrow 2pm, {say: "how much will it cost?", expect: {reply: "220"}}, fine go ahead], writes: [*oil]}
- {name: the price first, turns: [{say: "brakes price?", expect: {reply: "220"}}, ok book it for the patrol thursday 4pm, "yes"], writes: [*brakes]}
- {name: the warranty in a menu, turns: [i want to book an oil change tomorrow, {say: do u give warranty, expect: {reply: six months}}, the camry, "14:00", "yes"], writes: [*oil]}
- {name: moves, turns: [move tuesdays appointment to thursday same time, "yes"], writes: [&moved {tool: move_booking, arguments: {booking_id: 5521, slot_id: t16}}]}
- {name: moves step by step, turns: [something came up need to resched, the tyres one, thursday, "2", confirm], writes: [*moved]}
- {name: cannot come and proposes, turns: ["cant make tuesday, is thursday 4pm possible?", "yes"], writes: [*moved]}
- {name: cancels by car, turns: [sold the patrol so cancel its appointment, "yes"], writes: [&patrol {tool: cancel_booking, arguments: {booking_id: 5560}}]}
- {name: cancels by number, turns: [cancel booking 5521, yes cancel it], writes: [&camry {tool: cancel_booking, arguments: {booking_id: 5521}}]}
- {name: moves rather than cancels, turns: [cancel my tuesday booking, actually just move it to thursday 4pm, "yes"], writes: [*moved]}
- {name: sets a condition, turns: [cancel the camry booking, only if theres no fee, no leave it], writes: []}
- {name: the status, turns: [{say: hey is the car done yet, expect: {reply: "2027-04-14"}}, great thanks], writes: []}
- {name: a tow, turns: [my patrol died on the highway, King Fahd road exit 5, "yes"], writes: [&tow {tool: tow, arguments: {car_id: c2, location: King Fahd road exit 5}}]}
- {name: nothing serves it, turns: [{say: do you buy used cars, expect: {status: completed, reply: Sorry}}], writes: []}
- {name: a complaint, turns: [{say: this is ridiculous you scratched my door and nobody calls me back, expect: {status: handed_off}}], writes: []}
- {name: arabic books, turns: [ابغى اغير زيت الكامري بكرة الساعة ٢, ايه], writes: [*oil]}
- {name: arabic step by step, turns: [السلام عليكم ابي موعد صيانة, الباترول, فحمات, الخميس, ٤ العصر, تمام توكل], writes: [*brakes]}
- {name: arabic another hour, turns: [احجز زيت للكامري بكرة ٩ الصبح, لا خلها الظهر ٢, نعم], writes: [*oil]}
- {name: arabic asks aside, turns: [ابي احجز فرامل للباترول الخميس, {say: اقدر ادفع بالتقسيط؟, expect: {reply: التقسيط}}, الساعة ٤, اكيد], writes: [*brakes]}
- {name: arabic moves, turns: [ممكن ننقل موعد الثلاثاء للخميس الساعة ٤, ايوه], writes: [*moved]}
- {name: levantine moves, turns: [بدي اجل موعد الكفرات, عالخميس, التاني, اي], writes: [*moved]}
- {name: arabic cancels, turns: [الغوا موعد المكيف الله يعافيكم, ابشر الغه], writes: [*patrol]}
- {name: arabic cancels the next, turns: [كنسل موعدي الجاي, ايه], writes: [*camry]}
- {name: arabic status, turns: [{say: خلصت السيارة ولا باقي, expect: {reply: "2027-04-14"}}], writes: []}
- {name: egyptian price, turns: [{say: الكاوتش بكام, expect: {tool: price}}], writes: []}
- {name: arabic warranty, turns: [{say: كم مدة الضمان عندكم, expect: {reply: ستة أشهر}}], writes: []}
- {name: arabic tow, turns: [الكامري وقفت علي ارسلوا سطحة, حي النرجس, نعم], writes: [{tool: tow, arguments: {car_id: c1, location: حي النرجس}}]}
- {name: mixed books, turns: [ابي oil change للـ Camry بكرة 2pm, ok], writes: [*oil]}
- {name: mixed moves, turns: [ابغى اسوي reschedule لموعد الـ Camry, Thursday 4pm, تم], writes: [*moved]}
- {name: mixed cancels, turns: [please الغي الـ booking حق الـ Patrol, "yes"], writes: [*patrol]}
- {name: arabizi books, turns: [abgha a7jez ta8yeer zait lel camry bokra el sa3a 2, ee], writes: [*oil]}
- {name: arabizi cancels, turns: [baddi elghi maw3ad el patrol, eh akid], writes: [*patrol]}
- {name: arabizi status, turns: [{say: "el sayara jahza?", expect: {reply: "2027-04-14"}}], writes: []}
- {name: arabizi moves, turns: [3ayez a2agel ma3ad el camry lel khamis, el sa3a 4, aywa], writes: [*moved]}
