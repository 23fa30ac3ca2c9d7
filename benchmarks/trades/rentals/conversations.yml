# Model-written and model-labelled, before Turnout first ran on them.
defaults:
  now: 2027-08-02T18:00+03:00  # A Monday.
  results:
    dues:
      data:
      - {id: 9001, what: Rent, what_ar: الإيجار, amount: 450, paid: false}
      - {id: 9002, what: Electricity, what_ar: الكهرباء, amount: 38, paid: false}
      - {id: 9003, what: Parking, what_ar: الموقف, amount: 15, paid: true}
    repairs:
    - {id: M-310, trade: electrical, date: "2027-07-20", status: done}
    - {id: M-342, trade: ac, date: "2027-08-04", status: scheduled}
    - {id: M-355, trade: pests, date: "2027-08-07", status: scheduled}
    facilities: [{id: 1, name: Tennis court, name_ar: ملعب التنس}, {id: 2, name: Barbecue area, name_ar: منطقة الشواء}, {id: 3, name: Party hall, name_ar: صالة الحفلات}]
    pay: {ok: true}
    request_repair: {id: M-360}
    move_repair: {ok: true}
    cancel_repair: {ok: true}
    book_facility: {ok: true}
    add_visitor: {ok: true}
conversations:
- {name: pays, turns: [pay the electricity pls, "yes"], writes: [&power {tool: pay, arguments: {due_id: 9002}}]}
- {name: pays from the list, turns: [{say: whats outstanding on my account, expect: {reply: "450"}}, ok pay the first one, do it], writes: [&rent {tool: pay, arguments: {due_id: 9001}}]}
- {name: pays both, turns: [pay rent and electricity, "yes", "yes"], writes: [*rent, *power]}
- {name: asks about the penalty, turns: [{say: "whats the penalty if i pay rent late?", expect: {reply: 20 dinars}}], writes: []}
- {name: asks whether it was paid, turns: [pay my rent, yes go on, "did u pay it?"], writes: [*rent]}
- {name: a leak, turns: [kitchen tap is leaking can someone come tmrw, "yes"], writes: [&leak {tool: request_repair, arguments: {trade: plumbing, date: "2027-08-03"}}]}
- {name: a repair step by step, turns: [hello need maintenence, plumber, tomorrow if possible, yes thx], writes: [*leak]}
- {name: a late correction, turns: [send a plumber thursday, no wait tomorrow is better, ok], writes: [*leak]}
- {name: the office in the middle, turns: [i need a plumber, {say: also when is the office open, expect: {reply: 9 to 5}}, tomorrow, "yes"], writes: [*leak]}
- {name: the visit, turns: [{say: when r they coming for the ac, expect: {reply: "2027-08-04"}}], writes: []}
- {name: moves, turns: [push the AC visit to thursday, "yes"], writes: [&moved {tool: move_repair, arguments: {repair_id: M-342, date: "2027-08-05"}}]}
- {name: not at home, turns: ["i wont be home wednesday, can they come thursday?", yes perfect], writes: [*moved]}
- {name: moves through a menu, turns: [reschedule the technician to thursday, "1", "yes"], writes: [*moved]}
- {name: cancels, turns: [cancel pest control, confirm], writes: [&pests {tool: cancel_repair, arguments: {repair_id: M-355}}]}
- {name: the other one, turns: [cancel M-342, sorry the other one, "yes"], writes: [*pests]}
- {name: books, turns: [tennis court friday 7pm, "yes"], writes: [&tennis {tool: book_facility, arguments: {facility_id: 1, date: "2027-08-06", time: "19:00"}}]}
- {name: books step by step, turns: [can i reserve the barbeque, friday, 8 pm, hmm make it 7, yes pls], writes: [&grill {tool: book_facility, arguments: {facility_id: 2, date: "2027-08-06", time: "19:00"}}]}
- {name: a visitor, turns: [my friend Nadia Saleh is visiting tomorrow pls tell security, "yes"], writes: [&nadia {tool: add_visitor, arguments: {name: Nadia Saleh, date: "2027-08-03"}}]}
- {name: pets, turns: [{say: can i keep a dog, expect: {reply: permission}}], writes: []}
- {name: nothing serves it, turns: [{say: order me a pizza, expect: {status: completed, reply: Sorry}}], writes: []}
- {name: a person, turns: [{say: ive asked 3 times already!! put me through to a human, expect: {status: handed_off}}], writes: []}
- {name: arabic pays, turns: [ابي اسدد الكهربا, اي], writes: [*power]}
- {name: arabic owes, turns: [{say: هلا كم باقي علي, expect: {reply: "450"}}, ادفع الايجار, نعم], writes: [*rent]}
- {name: arabic leak, turns: [عندي تسريب في الحمام, بكرة, تمام], writes: [*leak]}
- {name: egyptian leak, turns: [محتاج سباك ضروري بكره الحنفية بايظة, ايوه يا ريت], writes: [*leak]}
- {name: arabic moves, turns: [خلوا موعد المكيف يوم الخميس بدل الاربعاء, ايه], writes: [*moved]}
- {name: arabic cancels, turns: [ما في داعي لرش الحشرات الغوه, اكيد], writes: [*pests]}
- {name: arabic books, turns: [بدي احجز ملعب التنس الجمعة الساعة ٧ المسا, اي تمام], writes: [*tennis]}
- {name: arabic another place, turns: [احجز الصالة الجمعة ٧ بالليل, لا الشواء احسن, نعم], writes: [*grill]}
- {name: arabic visitor, turns: [بيجيني ضيف بكرة, خالد المناعي, ايوه], writes: [{tool: add_visitor, arguments: {name: خالد المناعي, date: "2027-08-03"}}]}
- {name: arabic penalty at the confirmation, turns: [ادفع الايجار, {say: كم غرامة التأخير؟, expect: {reply: "٢٠"}}, طيب ادفع], writes: [*rent]}
- {name: arabic pets, turns: [{say: عادي اربي قطط بالشقة؟, expect: {reply: يسمح}}], writes: []}
- {name: arabic gives up, turns: [ابي كهربائي, خلاص انسى اشتغلت], writes: []}
- {name: mixed books, turns: [ابي احجز الـ tennis court يوم Friday 7pm, ok], writes: [*tennis]}
- {name: mixed visitor, turns: [عندي visitor بكرة, Nadia Saleh, "yes"], writes: [*nadia]}
- {name: mixed moves, turns: [ممكن reschedule للـ AC للخميس, تمام], writes: [*moved]}
- {name: arabizi pays, turns: [abi adfa3 el ejar, ee], writes: [*rent]}
- {name: arabizi leak, turns: [me7tag sabbak bokra, aywa], writes: [*leak]}
- {name: arabizi books, turns: [baddi e7joz mal3ab el tennis el jem3a, 7 el masa, eh], writes: [*tennis]}
- {name: arabizi office, turns: [{say: wain maktab el edara, expect: {tool: office}}], writes: []}
