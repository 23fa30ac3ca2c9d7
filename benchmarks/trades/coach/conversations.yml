# Model-written and model-labelled, before Turnout first ran on them.
defaults:
  now: 2027-06-08T11:00+03:00  # A Tuesday.
  results:
    departures:
    - {id: D-1, time: "07:00", class: standard, price: 10}
    - {id: D-2, time: "13:30", class: VIP, price: 20}
    - {id: D-3, time: "18:00", class: standard, price: 11}
    my_tickets:
    - {id: T-4402, city: jerash, date: "2027-05-28", status: used}
    - {id: T-4519, city: aqaba, date: "2027-06-10", status: booked}
    - {id: T-4533, city: petra, date: "2027-06-19", status: booked}
    buy_ticket: {id: T-4600}
    refund_ticket: {ok: true}
    move_ticket: {ok: true}
    add_luggage: {ok: true}
    lost_property: {ok: true}
conversations:
- {name: in one go, turns: [2 tickets to irbid tomorow on the 6pm, yep], writes: [&irbid {tool: buy_ticket, arguments: {city: irbid, date: 2027-06-09, departure_id: D-3, seats: 2}}]}
- {name: looks and then books, turns: [{say: what buses u got to irbid tmrw, expect: {tool: departures}}, ok book the last one for 2 people, yes please], writes: [*irbid]}
- {name: step by step, turns: [hi i wanna book a bus, irbid, wednesday, 2 seats, the evening one, perfect thanks], writes: [*irbid]}
- {name: another departure, turns: [book 2 seats to irbid tomorrow 7am, "hmm too early, 6pm instead", "yes"], writes: [*irbid]}
- {name: another city, turns: [two seats jerash tomorrow 18:00, sorry i meant irbid, go for it], writes: [*irbid]}
- {name: the vip coach, turns: [1 seat on the vip bus to aqaba on friday, confirm], writes: [{tool: buy_ticket, arguments: {city: aqaba, date: 2027-06-11, departure_id: D-2, seats: 1}}]}
- {name: wifi first, turns: [need 2 seats to irbid tomorrow at 6pm, {say: "wait is there wifi on the bus", expect: {reply: socket}}, great book it], writes: [*irbid]}
- {name: the timetable twice, turns: [{say: "timetable petra saturday", expect: {tool: departures, arguments: {city: petra, date: 2027-06-12}}}, {say: "what about sunday", expect: {tool: departures, arguments: {city: petra, date: 2027-06-13}}}], writes: []}
- {name: refund by city, turns: [cant make it to petra anymore pls cancel, "yes"], writes: [&petra {tool: refund_ticket, arguments: {ticket_id: T-4533}}]}
- {name: refund from the menu, turns: [i want a refund, 1st one, yeah do it], writes: [&aqaba {tool: refund_ticket, arguments: {ticket_id: T-4519}}]}
- {name: both tickets, turns: [cancel both my tickets, "yes", "yes"], writes: [*aqaba, *petra]}
- {name: a used ticket, turns: [refund my jerash ticket, ok], writes: []}
- {name: moves and does not cancel, turns: [cancel my aqaba ticket, actually no just move it to saturday, yes], writes: [&moved {tool: move_ticket, arguments: {ticket_id: T-4519, date: 2027-06-12}}]}
- {name: from one day to another, turns: [can u push thursdays trip to saturday, thats right], writes: [*moved]}
- {name: luggage, turns: [ill have two extra suitcases for aqaba, sure], writes: [&bags {tool: add_luggage, arguments: {ticket_id: T-4519, bags: 2}}]}
- {name: one more suitcase, turns: [add 1 suitcase to T-4519, one more, "yes"], writes: [*bags]}
- {name: a laptop left behind, turns: [omg i forgot my laptop on ur bus this morning, 079 555 0142, "yes"], writes: [{tool: lost_property}]}
- {name: a cat, turns: [{say: "can i bring my cat", expect: {reply: guide dogs}}], writes: []}
- {name: no hotels, turns: [{say: "book me a hotel room near the beach", expect: {status: completed, reply_lacks: Please confirm}}], writes: []}
- {name: an angry traveller, turns: [{say: "your driver was so rude and we were 2 hours late, this is unacceptable", expect: {status: handed_off}}], writes: []}
- {name: حجز كامل, turns: [مرحبا بدي احجز مقعدين عاربد بكرا الساعة ٦ المسا, اه], writes: [*irbid]}
- {name: حجز على مراحل, turns: [بدي تذكرة, اربد, بكرا, اثنين, الاخيرة, تمام يسلمو], writes: [*irbid]}
- {name: مواعيد ثم حجز, turns: [{say: ايمتى في باصات لاربد بكرا, expect: {tool: departures}}, احجزلي تبعت الساعة ٦ لشخصين, نعم], writes: [*irbid]}
- {name: تصحيح العدد, turns: [احجز 3 مقاعد لاربد بكرة 6 مساء, لا لا اثنين بس, مزبوط], writes: [*irbid]}
- {name: متى رحلتي, turns: [{say: هي رحلتي امتى؟, expect: {tool: my_tickets}}], writes: []}
- {name: إلغاء بالمدينة, turns: [بدي الغي تذكرة البتراء, اكيد], writes: [*petra]}
- {name: تراجع, turns: [الغي تذكرة العقبة, لا استنى خليها], writes: []}
- {name: تأجيل, turns: [ممكن تأجل رحلة العقبة ليوم السبت, ايوا], writes: [*moved]}
- {name: تأجيل على مراحل, turns: [عايز اغير ميعاد السفر, بتاعة الخميس, السبت, ماشي], writes: [*moved]}
- {name: شنطتان, turns: [ضيف شنطتين على تذكرة العقبة, اوك], writes: [*bags]}
- {name: سؤال ثم موافقة, turns: [الغي تذكرة البتراء, {say: صحيح وين مكان المحطة؟, expect: {reply: السابع}}, طيب الغيها], writes: [*petra]}
- {name: متى أحضر, turns: [{say: قديش لازم اكون بالمحطة قبل الرحلة, expect: {reply: بنصف ساعة}}], writes: []}
- {name: mixed booking, turns: [بدي 2 tickets لـ irbid بكرا at 6pm, ok], writes: [*irbid]}
- {name: mixed refund, turns: [اعمل refund للـ ticket تبع petra, yes], writes: [*petra]}
- {name: mixed moving, turns: [ممكن change لتذكرة T-4519 لـ saturday, تمام], writes: [*moved]}
- {name: mixed timetable, turns: [{say: شو الـ timetable للعقبة يوم friday, expect: {tool: departures, arguments: {city: aqaba, date: 2027-06-11}}}], writes: []}
- {name: arabizi booking, turns: [baddi a7jez 2 maqa3ed la irbid bukra, el sa3a 6, aywa], writes: [*irbid]}
- {name: arabizi cancelling, turns: [bidi alghi tazkaret petra, akeed], writes: [*petra]}
- {name: arabizi refusing, turns: [elghi tazkarti T-4519, la2 5alas], writes: []}
- {name: arabizi station, turns: [{say: "wen el ma7atta?", expect: {tool: station}}], writes: []}
