# Model-written and model-labelled, before Turnout first ran on them.
defaults:
  now: 2027-03-14T12:00+02:00  # A Sunday.
  results:
    usage: {gigabytes_left: 3.4, minutes_left: 212}
    list_addons:
    - {id: a5, name: 5 GB, name_ar: ٥ جيجا, price: 60}
    - {id: a20, name: 20 GB, name_ar: ٢٠ جيجا, price: 180}
    - {id: soc, name: Social media, name_ar: سوشيال ميديا, price: 35}
    - {id: gam, name: Gaming, name_ar: الألعاب, price: 50}
    my_subscriptions: [{id: 71, name: Caller tunes, name_ar: الكول تون}, {id: 72, name: Football news, name_ar: أخبار الكورة}, {id: 73, name: Anghami, name_ar: أنغامي}]
    visit_slots: [{id: s1, start: "2027-03-15T10:00"}, {id: s2, start: "2027-03-15T16:00"}, {id: s3, start: "2027-03-16T13:00"}, {id: s4, start: "2027-03-17T09:00"}]
    invoices: []
    buy_addon: {ok: true}
    unsubscribe: {ok: true}
    pay_invoice: {ok: true}
    send_credit: {ok: true}
    set_roaming: {ok: true}
    book_technician: {ok: true}
  stubs:
  - {tool: invoices, arguments: {page: null}, result: [{id: INV-9930, issued: "2027-03-01", amount: 410, status: unpaid}, {id: INV-9712, issued: "2027-02-01", amount: 385, status: unpaid}]}
  - {tool: invoices, arguments: {page: 2}, result: [{id: INV-9455, issued: "2027-01-01", amount: 372, status: paid}]}
conversations:
- {name: usage, turns: [{say: how many gigs left, expect: {reply: "3.4"}}], writes: []}
- {name: buys by size, turns: [add 20gb pls, "yes"], writes: [&twenty {tool: buy_addon, arguments: {addon: a20}}]}
- {name: buys by name, turns: [i want the gaming one, sure], writes: [&gaming {tool: buy_addon, arguments: {addon: gam}}]}
- {name: buys the cheapest, turns: [show me ur packages, gimme the cheapest, "yes"], writes: [&social {tool: buy_addon, arguments: {addon: soc}}]}
- {name: runs out, turns: [ran out of data need more, the 20 gb, ok], writes: [*twenty]}
- {name: usage at the confirmation, turns: [activate social media bundle, {say: hang on how much data do i still have, expect: {reply: "3.4"}}, ok do it], writes: [*social]}
- {name: stops one, turns: [stop the caller tunes i never asked for it, "yes"], writes: [&tunes {tool: unsubscribe, arguments: {subscription_id: 71}}]}
- {name: stops two, turns: [cancel anghami and football news, "yes", "yes"], writes: [&anghami {tool: unsubscribe, arguments: {subscription_id: 73}}, &football {tool: unsubscribe, arguments: {subscription_id: 72}}]}
- {name: stops all but one, turns: [unsubscribe from everything except anghami, "yes", "yes"], writes: [*tunes, *football]}
- {name: stops from the list, turns: [what services am i paying for, remove the second one, "yes"], writes: [*football]}
- {name: pays the latest, turns: [pay my latest bill, "yes"], writes: [&march {tool: pay_invoice, arguments: {invoice_id: INV-9930}}]}
- {name: pays by amount, turns: [i wanna pay the 385 one, confirmed], writes: [&february {tool: pay_invoice, arguments: {invoice_id: INV-9712}}]}
- {name: already paid, turns: [{say: pay the january invoice, expect: {status: completed}}], writes: []}
- {name: older bills, turns: [my bills pls, {say: older, expect: {reply: "372"}}], writes: []}
- {name: sends credit, turns: [send 50 le to 0122 345 6789, "yes"], writes: [send_credit]}
- {name: corrects the amount, turns: [transfer 500 to 01223456789, sry 50 not 500, "yes"], writes: [&fifty {tool: send_credit, arguments: {phone: "01223456789", amount: 50}}]}
- {name: asks whether it went, turns: [transfer 50 to 01223456789, "yes", "did it go through?"], writes: [*fifty]}
- {name: roaming on, turns: [switch roaming on im flying tmrw, "yes"], writes: [&roams {tool: set_roaming, arguments: {enabled: true}}]}
- {name: roaming off, turns: [turn off roaming, "yes"], writes: [&stays {tool: set_roaming, arguments: {enabled: false}}]}
- {name: a technician, turns: [wifi at home not working since morning, tomorrow afternoon, "yes"], writes: [&monday {tool: book_technician, arguments: {slot_id: s2}}]}
- {name: the soonest technician, turns: [send a technician asap, no tuesday is better, ok], writes: [&tuesday {tool: book_technician, arguments: {slot_id: s3}}]}
- {name: nothing serves it, turns: [{say: "whats the score of the ahly game", expect: {status: completed, reply: Sorry}}], writes: []}
- {name: egyptian usage, turns: [{say: هو انا فاضلي قد ايه نت, expect: {reply: "3.4"}}], writes: []}
- {name: egyptian buys, turns: [عايز باقة السوشيال, ماشي], writes: [*social]}
- {name: egyptian another, turns: [نزلي ٥ جيجا, لا خليها ٢٠, اه], writes: [*twenty]}
- {name: egyptian stops, turns: [شيلولي الكول تون ده, ايوه], writes: [*tunes]}
- {name: egyptian pays, turns: [عاوز ادفع فاتورة فبراير, تمام], writes: [*february]}
- {name: egyptian pays both, turns: [ادفع الفواتير, الاتنين, اه, اه], writes: [*march, *february]}
- {name: egyptian credit, turns: [عايز احول رصيد لاخويا, ٠١٢٢٣٤٥٦٧٨٩, خمسين, ايوه], writes: [*fifty]}
- {name: arabic roaming, turns: [شغلولي التجوال, نعم], writes: [*roams]}
- {name: egyptian technician, turns: [النت قاطع في البيت ابعتولي حد, يوم التلات, تمام], writes: [*tuesday]}
- {name: egyptian aside, turns: [محتاج فني, {say: طب اقرب فرع ليكم فين, expect: {reply: stores}}, بكرة الساعة ٤, ماشي], writes: [*monday]}
- {name: egyptian person, turns: [{say: انا زهقت عايز اكلم حد من خدمة العملاء, expect: {status: handed_off}}], writes: []}
- {name: mixed buys, turns: [فعلي الـ gaming bundle, ok], writes: [*gaming]}
- {name: mixed stops, turns: [عايز اعمل unsubscribe من Anghami, "yes"], writes: [*anghami]}
- {name: mixed roaming, turns: [اقفل الـ roaming, اه], writes: [*stays]}
- {name: arabizi usage, turns: [{say: fadel kam giga, expect: {reply: "3.4"}}], writes: []}
- {name: arabizi pays, turns: [3ayez adfa3 akher fatoura, aywa], writes: [*march]}
- {name: arabizi credit, turns: [7awel 50 geneh le 01223456789, mashy], writes: [*fifty]}
- {name: arabizi stops, turns: [elghy akhbar el kora, ah], writes: [*football]}
