# Model-written and model-labelled, before Turnout first ran on them.
defaults:
  now: 2027-11-08T07:10+03:00  # A Monday.
  results:
    children: [{id: 301, name: Zaid, name_ar: زيد, grade: 7}, {id: 302, name: Lina, name_ar: لينا, grade: 3}]
    grades: {maths: 91, science: 84}
    clubs:
    - {slug: chess, name: Chess, name_ar: الشطرنج, open: true}
    - {slug: robo, name: Robotics, name_ar: الروبوت, open: true}
    - {slug: foot, name: Football, name_ar: كرة القدم, open: false}
    - {slug: art, name: Drawing, name_ar: الرسم, open: true}
    fees:
    - {id: F-11, title: Second term tuition, title_ar: قسط الفصل الثاني, amount: 900}
    - {id: F-12, title: Bus, title_ar: الباص, amount: 120}
    - {id: F-13, title: Petra trip, title_ar: رحلة البتراء, amount: 25}
    where_is_bus: {minutes_away: 12}
    report_absence: {ok: true}
    early_pickup: {ok: true}
    enrol: {ok: true}
    pay_fees: {ok: true}
    top_up_canteen: {ok: true}
conversations:
- {name: absent, turns: [zaid has a fever he wont be in today, "yes"], writes: [&ill {tool: report_absence, arguments: {student_id: 301, date: "2027-11-08", reason: illness}}]}
- {name: absent step by step, turns: [good morning my daughter is going to miss school, lina, thursday, we're travelling, yes correct], writes: [&away {tool: report_absence, arguments: {student_id: 302, date: "2027-11-11", reason: travel}}]}
- {name: both absent, turns: [zaid and lina are both sick today, "yes", "yes"], writes: [*ill, {tool: report_absence, arguments: {student_id: 302, date: "2027-11-08", reason: illness}}]}
- {name: the wrong child, turns: [lina is absent today shes sick, omg sorry i meant zaid, "yes"], writes: [*ill]}
- {name: asks about a note, turns: [report zaid sick today, {say: "does he need a doctors note?", expect: {reply: two days}}, ok yes], writes: [*ill]}
- {name: early, turns: [im picking lina up at 12:30 today, yep], writes: [&early {tool: early_pickup, arguments: {student_id: 302, time: "12:30"}}]}
- {name: early and later, turns: [early pickup for lina 11am, make that 12:30, ok thanks], writes: [*early]}
- {name: grades, turns: [{say: "how's zaid doing in his exams", expect: {arguments: {student_id: 301}}}, {say: "and lina?", expect: {arguments: {student_id: 302}}}], writes: []}
- {name: enrols, turns: [zaid wants to do robotics, "yes"], writes: [&robots {tool: enrol, arguments: {student_id: 301, club: robo}}]}
- {name: enrols from the list, turns: [what activities do u offer, put lina in drawing, sure], writes: [&art {tool: enrol, arguments: {student_id: 302, club: art}}]}
- {name: a closed club, turns: [{say: sign zaid up for football, expect: {reply: "can't"}}, robotics then, "yes"], writes: [*robots]}
- {name: pays one, turns: [pay for the petra trip, go ahead], writes: [&trip {tool: pay_fees, arguments: {fee_ids: [F-13]}}]}
- {name: pays all but one, turns: [{say: how much do i owe u, expect: {reply: "900"}}, pay everything except tuition, "yes"], writes: [&small {tool: pay_fees, arguments: {fee_ids: [F-12, F-13]}}]}
- {name: adds a fee, turns: [pay the bus fee, oh and the trip too, "yes"], writes: [*small]}
- {name: tops up, turns: [put 15 jd on zaids canteen card, "yes"], writes: [&lunch {tool: top_up_canteen, arguments: {student_id: 301, amount: 15}}]}
- {name: tops up step by step, turns: [lunch money top up, "1", fifteen, y], writes: [*lunch]}
- {name: the bus in the middle, turns: [i need to top up zaid's card, {say: btw where's the bus its late, expect: {reply: "12"}}, "15", "yes"], writes: [*lunch]}
- {name: yes and another request, turns: [pay the trip, yes and also enrol zaid in robotics, "yes"], writes: [*trip, *robots]}
- {name: phones, turns: [{say: are kids allowed to bring phones, expect: {reply: gate}}], writes: []}
- {name: nothing serves it, turns: [{say: can you recommend a maths tutor, expect: {status: completed, reply: Sorry}}], writes: []}
- {name: a person, turns: [{say: i need to speak with someone from the office, expect: {status: handed_off}}], writes: []}
- {name: levantine absent, turns: [صباح الخير زيد مريض اليوم ما رح يداوم, اه], writes: [*ill]}
- {name: arabic absent step by step, turns: [بنتي رح تغيب الخميس, لينا, مسافرين, نعم صح], writes: [*away]}
- {name: arabic early, turns: [بدي اخد لينا الساعة ١٢ ونص, تمام], writes: [*early]}
- {name: arabic grades, turns: [{say: شو علامات زيد, expect: {reply: "91"}}], writes: []}
- {name: arabic enrols, turns: [سجلولي لينا بالرسم, ايوه], writes: [*art]}
- {name: arabic another club, turns: [بدي اسجل زيد بالشطرنج, لا استنى الروبوت احسن, اه هيك تمام], writes: [*robots]}
- {name: arabic pays two, turns: [بدي ادفع الباص والرحلة, اكيد], writes: [*small]}
- {name: arabic tops up, turns: [اشحنوا لزيد خمسطعش دينار للمقصف, اه], writes: [*lunch]}
- {name: arabic bus, turns: [{say: الباص لسا ما اجا, expect: {reply: "12"}}], writes: []}
- {name: arabic gives up, turns: [بدي ادفع القسط, لا خلص بدفعه الاسبوع الجاي], writes: []}
- {name: arabic yes and a question, turns: [ادفع رسوم الرحلة, {say: اه. وايمتى بيروحوا الاولاد؟, expect: {reply: "14:15"}}], writes: [*trip]}
- {name: arabic phones, turns: [{say: مسموح يجيب الهاتف معه عالمدرسة؟, expect: {reply: البوابة}}], writes: []}
- {name: mixed enrols, turns: [بدي اسجل Zaid بالـ robotics, ok], writes: [*robots]}
- {name: mixed absent, turns: [زيد absent اليوم لانه sick, "yes"], writes: [*ill]}
- {name: mixed tops up, turns: [اعملوا top up لزيد 15 JD, تمام], writes: [*lunch]}
- {name: arabizi absent, turns: [zaid mareed el yom ma ra7 yeeji, ah], writes: [*ill]}
- {name: arabizi bus, turns: [{say: wen el bas, expect: {reply: "12"}}], writes: []}
- {name: arabizi pays, turns: [baddi adfa3 el ri7le, eh], writes: [*trip]}
- {name: arabizi enrols, turns: [sajjel lina bel rasem law sama7t, tamam], writes: [*art]}
