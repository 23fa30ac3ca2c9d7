# Model-written and model-labelled, before Turnout first ran on them.
defaults:
  now: 2027-02-07T09:00+03:00  # A Sunday.
  results:
    timetable:
    - {id: 11, name: Yoga, name_ar: يوغا, coach: Dana, starts_at: "2027-02-08T07:00:00+03:00", full: false}
    - {id: 12, name: Spinning, name_ar: سبيننج, coach: Fahad, starts_at: "2027-02-08T18:00:00+03:00", full: false}
    - {id: 13, name: Boxing, name_ar: ملاكمة, coach: Fahad, starts_at: "2027-02-09T19:00:00+03:00", full: false}
    - {id: 14, name: Yoga, name_ar: يوغا, coach: Reem, starts_at: "2027-02-10T18:00:00+03:00", full: false}
    - {id: 15, name: Zumba, name_ar: زومبا, coach: Reem, starts_at: "2027-02-11T17:00:00+03:00", full: true}
    my_bookings:
    - {id: BK-501, name: Crossfit, name_ar: كروس فت, starts_at: "2027-02-07T20:00:00+03:00"}
    - {id: BK-517, name: Swimming, name_ar: سباحة, starts_at: "2027-02-12T10:00:00+03:00"}
    membership: {plan: monthly, ends: "2027-02-28"}
    join_class: {id: BK-600}
    leave_class: {ok: true}
    renew: {ok: true}
    freeze: {ok: true}
    guest_pass: {code: G-77}
    lost_item: {ok: true}
conversations:
- {name: joins by name, turns: [put me down for boxing pls, "yes"], writes: [&boxing {tool: join_class, arguments: {class_id: 13}}]}
- {name: joins by day, turns: [wanna do yoga on wed, yeah go ahead], writes: [&yoga {tool: join_class, arguments: {class_id: 14}}]}
- {name: joins by coach, turns: [book yoga, the one with dana, ok], writes: [&early {tool: join_class, arguments: {class_id: 11}}]}
- {name: joins from the list, turns: [whats on this week, ill take spinning, "yes"], writes: [&spin {tool: join_class, arguments: {class_id: 12}}]}
- {name: a full class, turns: [{say: sign me up for zumba, expect: {status: completed}}, ok boxing then, yes pls], writes: [*boxing]}
- {name: two classes, turns: [book me spinning tmrw and boxing tuesday, "yes", "yes"], writes: [*spin, *boxing]}
- {name: another class at the confirmation, turns: [book spinning, hmm no boxing instead, sure], writes: [*boxing]}
- {name: parking at the confirmation, turns: [book boxing, {say: "wait is there parking?", expect: {reply: basement}}, great yes book it], writes: [*boxing]}
- {name: yes and a question, turns: [book boxing, {say: "yes. what time do u close btw?", expect: {reply: midnight}}], writes: [*boxing]}
- {name: cannot come, turns: [cant come tonight sorry, "yes"], writes: [&tonight {tool: leave_class, arguments: {booking_id: BK-501}}]}
- {name: a typo, turns: [cancle swiming, y], writes: [&swim {tool: leave_class, arguments: {booking_id: BK-517}}]}
- {name: asks the fee first, turns: [{say: "do i get charged if i cancel late?", expect: {reply: 2 dinars}}, ok cancel crossfit, "yes"], writes: [*tonight]}
- {name: keeps it, turns: [cancel my friday class, actually no ill go, thx], writes: []}
- {name: renews after asking, turns: [{say: when does my sub expire, expect: {reply: "2027-02-28"}}, renew it for a year, confirm], writes: [&year {tool: renew, arguments: {plan: yearly}}]}
- {name: renews step by step, turns: [hey i need to renew, 3 months, "yes"], writes: [&quarter {tool: renew, arguments: {plan: quarterly}}]}
- {name: freezes, turns: ["im travelling, can u pause my membership for 3 weeks starting feb 15", "yes"], writes: [{tool: freeze, arguments: {start: "2027-02-15", weeks: 3}}]}
- {name: freezes step by step, turns: [freeze membership, from tomorrow, two, make it 4 weeks actually, "yes"], writes: [{tool: freeze, arguments: {start: "2027-02-08", weeks: 4}}]}
- {name: a guest, turns: [can my brother come with me on thursday as a guest, Yousef Karam, "yes"], writes: [{tool: guest_pass, arguments: {guest_name: Yousef Karam, date: "2027-02-11"}}]}
- {name: a lost thing, turns: [i think i lost something yesterday, black airpods case, "yes"], writes: [{tool: lost_item, arguments: {item: black airpods case}}]}
- {name: a person in the middle, turns: [renew my membership, {say: just let me talk to someone, expect: {status: handed_off}}], writes: []}
- {name: nothing serves it, turns: [{say: do u sell protein shakes, expect: {status: completed, reply: Sorry}}], writes: []}
- {name: the age, turns: [{say: "my son is 14, how old do you have to be to join?", expect: {reply: "16"}}], writes: []}
- {name: gulf joins, turns: [هلا ابي اسجل بالملاكمة, اي], writes: [*boxing]}
- {name: gulf picks, turns: [ابي احجز يوغا, حق الاربعا, تمام], writes: [*yoga]}
- {name: egyptian cancels, turns: [مش هقدر اجي السباحة, ايوه الغيها], writes: [*swim]}
- {name: arabic corrects, turns: [الغي حصة الجمعة, لا قصدي حصة اليوم, نعم], writes: [*tonight]}
- {name: levantine renews, turns: [مرحبا بدي جدد, سنة, اي اكيد], writes: [*year]}
- {name: arabic ends, turns: [{say: اشتراكي متى يخلص, expect: {reply: "2027-02-28"}}], writes: []}
- {name: arabic freezes, turns: [ابي اجمد الاشتراك اسبوعين من باجر, ايه], writes: [{tool: freeze, arguments: {start: "2027-02-08", weeks: 2}}]}
- {name: arabic asks aside, turns: [ابي اجدد اشتراكي, {say: في مواقف عندكم؟, expect: {reply: السرداب}}, ثلاث شهور, اوكي], writes: [*quarter]}
- {name: arabic guest, turns: [ابي اجيب رفيجي معاي يوم الثلاثاء, اسمه بدر العنزي, نعم], writes: [{tool: guest_pass, arguments: {guest_name: بدر العنزي, date: "2027-02-09"}}]}
- {name: arabic fee, turns: [{say: لو لغيت الحصة متأخر عليها رسوم؟, expect: {reply: دينارين}}], writes: []}
- {name: arabic person, turns: [{say: ابي اكلم احد من الادارة, expect: {status: handed_off}}], writes: []}
- {name: mixed joins, turns: [سجلني spinning بكرة please, ok], writes: [*spin]}
- {name: mixed cancels, turns: [ابي اسوي cancel للـ swimming, "yes"], writes: [*swim]}
- {name: mixed renews, turns: [ابغى renew للـ membership, yearly, تم], writes: [*year]}
- {name: arabizi joins, turns: [abi a7jez yoga bokra, ee], writes: [*early]}
- {name: arabizi cancels, turns: [3ayez alghi el seba7a, aywa], writes: [*swim]}
- {name: arabizi renews, turns: [baddi jadded eshteraki, sene, eh], writes: [*year]}
- {name: arabizi hours, turns: [{say: "emta btefta7o?", expect: {tool: hours}}], writes: []}
