# Model-written and model-labelled, before Turnout first ran on them.
defaults:
  now: 2027-10-05T20:00+03:00  # A Tuesday.
  results:
    my_reservations:
    - {reference: HX7Q2, hotel: Pearl Doha, check_in: "2027-10-03", check_out: "2027-10-07", status: in_house}
    - {reference: KD4M9, hotel: Pearl Lusail, check_in: "2027-11-12", check_out: "2027-11-14", status: confirmed}
    - {reference: PW8T3, hotel: Pearl Wakra, check_in: "2027-12-20", check_out: "2027-12-24", status: confirmed}
    menu:
    - {code: F1, title: Club sandwich, title_ar: كلوب ساندويتش, price: 45}
    - {code: F2, title: Beef burger, title_ar: برجر لحم, price: 60}
    - {code: F3, title: Chicken burger, title_ar: برجر دجاج, price: 55}
    - {code: F4, title: Lentil soup, title_ar: شوربة عدس, price: 25}
    - {code: D1, title: Orange juice, title_ar: عصير برتقال, price: 20}
    bill: {total: 1840}
    reserve: {reference: ZZ1A1}
    extend: {ok: true}
    cancel_reservation: {ok: true}
    order_food: {ok: true}
    wake_up: {ok: true}
    housekeeping: {ok: true}
    report_fault: {ok: true}
conversations:
- {name: reserves, turns: [need a double room nov 20 to nov 23, "yes"], writes: [&double {tool: reserve, arguments: {room_type: double, check_in: "2027-11-20", check_out: "2027-11-23"}}]}
- {name: reserves step by step, turns: [hello i want to make a reservation, double, 20 nov, 23 nov, yes thats right], writes: [*double]}
- {name: counts nights, turns: [book a double from 20 november for 3 nights, "yes"], writes: [*double]}
- {name: another room, turns: [suite from 20 nov till 23 nov pls, actually a double is enough, ok], writes: [*double]}
- {name: breakfast in the middle, turns: [book a double room, {say: "what time is breakfast", expect: {reply: "10:30"}}, 20-23 november, "yes"], writes: [*double]}
- {name: extends, turns: [can i stay till saturday, the doha one, "yes"], writes: [&saturday {tool: extend, arguments: {reference: HX7Q2, check_out: "2027-10-09"}}]}
- {name: cancels by month, turns: [plans changed pls cancel my december booking, "yes"], writes: [&december {tool: cancel_reservation, arguments: {reference: PW8T3}}]}
- {name: cancels by reference, turns: [cancel kd4m9, yes pls], writes: [&november {tool: cancel_reservation, arguments: {reference: KD4M9}}]}
- {name: cancels all but one, turns: ["cancel my reservation, not the wakra one", "yes"], writes: [*november]}
- {name: asks at the confirmation, turns: [cancel the lusail reservation, {say: "is it free to cancel?", expect: {reply: 48 hours}}, ok go ahead], writes: [*november]}
- {name: orders, turns: [can i get a club sandwich and 2 orange juices, "yes"], writes: [{tool: order_food, arguments: {lines: [{code: F1, qty: 1}, {code: D1, qty: 2}]}}]}
- {name: which burger, turns: [one burger pls, chicken, "yes"], writes: [&chicken {tool: order_food, arguments: {lines: [{code: F3, qty: 1}]}}]}
- {name: adds at the confirmation, turns: [order a beef burger, and a soup too, "yes"], writes: [&both {tool: order_food, arguments: {lines: [{code: F2, qty: 1}, {code: F4, qty: 1}]}}]}
- {name: orders from the menu, turns: [{say: im hungry what do u have, expect: {reply: Lentil}}, ill have the chicken burger, yep], writes: [*chicken]}
- {name: wakes, turns: [wake me up at 5:45 am i have a flight, "yes"], writes: [{tool: wake_up, arguments: {time: "05:45"}}]}
- {name: wakes later, turns: [wakeup call 6am, no make it 6:30, thanks yes], writes: [&wake {tool: wake_up, arguments: {time: "06:30"}}]}
- {name: things, turns: [could u send up an iron and some towels, "yes"], writes: [{tool: housekeeping, arguments: {things: [iron, towels]}}]}
- {name: a fault, turns: [the AC is making a loud noise, "yes"], writes: [report_fault]}
- {name: two requests, turns: [i need a pillow and wake me at 6:30 am, "yes", "yes"], writes: [&pillow {tool: housekeeping, arguments: {things: [pillow]}}, *wake]}
- {name: the bill, turns: [{say: whats my total so far, expect: {reply: "1840"}}, {say: "and wifi pw?", expect: {reply: Pearl}}], writes: []}
- {name: nothing serves it, turns: [{say: i need tickets for the football match, expect: {status: completed, reply: Sorry}}], writes: []}
- {name: a person, turns: [{say: get me the manager, expect: {status: handed_off}}], writes: []}
- {name: arabic reserves, turns: [ابغى غرفة دبل من ٢٠ نوفمبر الى ٢٣ نوفمبر, نعم], writes: [*double]}
- {name: egyptian reserves, turns: [مساء الخير عايز احجز اوضة, دبل, ٢٠ نوفمبر, ٢٣ نوفمبر, ايوه تمام], writes: [*double]}
- {name: arabic extends, turns: [ابي امدد للسبت, "1", ايه], writes: [*saturday]}
- {name: arabic cancels, turns: [الغوا حجز ديسمبر لو سمحتوا, اي نعم], writes: [*december]}
- {name: arabic keeps, turns: [بدي الغي حجز نوفمبر, لا خلص خليه, يسلمو], writes: []}
- {name: arabic orders, turns: [ابي برجر لحم وشوربة, تمام], writes: [*both]}
- {name: arabic another dish, turns: [ممكن برجر لحم للغرفة, لا خليه دجاج, اوكي], writes: [*chicken]}
- {name: arabic wakes, turns: [صحيني ستة ونص الصبح, ايوه], writes: [*wake]}
- {name: arabic things, turns: [ناقصنا مخدة, نعم], writes: [*pillow]}
- {name: arabic fault, turns: [المكيف خربان ما يبرد, اي], writes: [report_fault]}
- {name: arabic pool, turns: [{say: المسبح لين كم مفتوح, expect: {reply: التاسعة}}], writes: []}
- {name: arabic yes and a question, turns: [جيبولي وسادة, {say: ايه، وكم صار حسابي؟, expect: {reply: "1840"}}], writes: [*pillow]}
- {name: mixed orders, turns: [ابغى chicken burger واحد, ok], writes: [*chicken]}
- {name: mixed cancels, turns: [كنسل الـ booking حق Lusail, "yes"], writes: [*november]}
- {name: mixed wifi, turns: [{say: شو باسورد الـ wifi, expect: {reply: Pearl}}], writes: []}
- {name: arabizi wakes, turns: [sa7ini el sa3a 6:30 el sob7, aywa], writes: [*wake]}
- {name: arabizi orders, turns: [baddi shorbet 3adas, eh], writes: [{tool: order_food, arguments: {lines: [{code: F4, qty: 1}]}}]}
- {name: arabizi things, turns: [momken makhada zeyada, tamam], writes: [*pillow]}
