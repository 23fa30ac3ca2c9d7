# Model-written and model-labelled, before Turnout first ran on them.
defaults:
  now: 2027-06-02T15:00+04:00  # A Wednesday.
  results:
    search: [{name: Found, price: 18}]
    prescriptions:
    - {number: RX-40112, drug: Metformin, drug_ar: ميتفورمين, valid: true}
    - {number: RX-40377, drug: Ventolin inhaler, drug_ar: بخاخ فنتولين, valid: true}
    - {number: RX-38020, drug: Amoxicillin, drug_ar: أموكسيسيلين, valid: false}
    orders:
    - {id: P-7741, contents: Baby milk, contents_ar: حليب أطفال, placed: "2027-05-31", status: on_the_way}
    - {id: P-7780, contents: Thermometer, contents_ar: ميزان حرارة, placed: "2027-06-01", status: packing}
    - {id: P-7802, contents: Face cream, contents_ar: كريم وجه, placed: "2027-06-02", status: packing}
    points: {points: 640}
    refill: {ok: true}
    cancel_order: {ok: true}
    book_vaccine: {ok: true}
    change_phone: {ok: true}
conversations:
- {name: refills, turns: ["need more metformin, deliver pls", "yes"], writes: [&tablets {tool: refill, arguments: {rx: RX-40112, method: delivery}}]}
- {name: refills step by step, turns: [hi can i get a refil, the inhaler, ill pick it up, yup], writes: [&inhaler {tool: refill, arguments: {rx: RX-40377, method: pickup}}]}
- {name: refills by number, turns: [refill 40112, delivery, ok sure], writes: [*tablets]}
- {name: an expired one, turns: [{say: refill my amoxicillin, expect: {reply: "can't"}}, oh ok the ventolin then, pickup, "yes"], writes: [*inhaler]}
- {name: another way, turns: [refill ventolin for delivery, actually ill collect it myself, "yes"], writes: [*inhaler]}
- {name: asks the charge, turns: [refill metformin, {say: "is delivery free?", expect: {reply: "100"}}, ok delivery, "yes"], writes: [*tablets]}
- {name: yes and a question, turns: [refill inhaler for pickup, {say: "yes please. where r u exactly?", expect: {reply: Wahda}}], writes: [*inhaler]}
- {name: searches, turns: [{say: do u have panadol, expect: {arguments: {query: panadol}}}], writes: []}
- {name: tracks, turns: [{say: still waiting for the baby milk wheres the driver, expect: {reply: on its way}}], writes: []}
- {name: cancels the last, turns: [cancel my last order pls ordered by mistake, "yes"], writes: [&cream {tool: cancel_order, arguments: {order_id: P-7802}}]}
- {name: cancels by day, turns: [cancel what i ordered yesterday, yeah], writes: [&thermometer {tool: cancel_order, arguments: {order_id: P-7780}}]}
- {name: picks again, turns: [cancel 7802, wait no the thermometer, yes that one], writes: [*thermometer]}
- {name: too late to cancel, turns: [{say: cancel the milk order, expect: {reply: P-7741}}, ok nvm], writes: []}
- {name: a vaccine, turns: ["flu shot saturday 10am?", "yes"], writes: [&flu {tool: book_vaccine, arguments: {vaccine: flu, date: "2027-06-05", time: "10:00"}}]}
- {name: a vaccine step by step, turns: [id like to book a vacine, flu, this saturday, 10 in the morning, sounds good], writes: [*flu]}
- {name: the wrong day, turns: [book flu vaccine friday 10am, "ugh wrong day, saturday", "yes"], writes: [*flu]}
- {name: insurance in the middle, turns: [book a flu jab for saturday, {say: do you take daman insurance, expect: {reply: Thiqa}}, 10am, ok], writes: [*flu]}
- {name: two requests, turns: [{say: cancel the cream and tell me my points, expect: {reply: "640"}}, "yes"], writes: [*cream]}
- {name: a number, turns: [my new no. is 0567788990, "yes"], writes: [&phone {tool: change_phone, arguments: {phone: "0567788990"}}]}
- {name: a person, turns: [refill metformin, {say: can i talk to a real person first, expect: {status: handed_off}}], writes: []}
- {name: nothing serves it, turns: [{say: pls renew my driving licence, expect: {status: completed, reply: Sorry}}], writes: []}
- {name: arabic refills, turns: [السلام عليكم ابا اصرف الميتفورمين, توصيل, هيه], writes: [*tablets]}
- {name: egyptian refills, turns: [البخاخ خلص وعايز واحد تاني, هاجي استلمه, ايوه], writes: [*inhaler]}
- {name: arabic searches, turns: [{say: في عندكم بنادول, expect: {tool: search, status: completed}}], writes: []}
- {name: arabic tracks, turns: [{say: طلبي تأخر وايد وينه, expect: {reply: في الطريق}}], writes: []}
- {name: arabic cancels, turns: [بدي الغي طلب الكريم, اي منيح], writes: [*cream]}
- {name: arabic rules out, turns: [الغي الطلب بس مو الكريم, نعم], writes: [*thermometer]}
- {name: arabic vaccine, turns: [ابغى اخذ تطعيم الانفلونزا السبت الساعة ١٠ الصبح, تمام], writes: [*flu]}
- {name: arabic another hour, turns: [احجزلي لقاح انفلونزا يوم السبت ٩ الصبح, معليش خليها ١٠, اوكي], writes: [*flu]}
- {name: arabic asks aside, turns: [محتاج اصرف البخاخ, {say: بتقبلوا تأمين ضمان؟, expect: {reply: وثقة}}, استلام, اه], writes: [*inhaler]}
- {name: arabic points, turns: [{say: جم نقطة عندي, expect: {reply: "640"}}], writes: []}
- {name: arabic number, turns: [غيرت رقمي, ٠٥٦٧٧٨٨٩٩٠, صح], writes: [*phone]}
- {name: arabic declines, turns: [كنسل طلب ٧٧٨٠, لا لا خلوه, مشكورين], writes: []}
- {name: mixed refills, turns: [ابغى refill للـ Metformin مع delivery, ok], writes: [*tablets]}
- {name: mixed cancels, turns: [اعملي cancel لآخر order, تمام], writes: [*cream]}
- {name: mixed vaccine, turns: [بدي flu shot السبت 10 am, "yes"], writes: [*flu]}
- {name: arabizi cancels, turns: [3ayza alghi order el cream, aywa], writes: [*cream]}
- {name: arabizi refills, turns: [baddi metformin, tawsil, eh akid], writes: [*tablets]}
- {name: arabizi address, turns: [{say: wein el saydaliye, expect: {tool: address}}], writes: []}
- {name: arabizi vaccine, turns: [abi a7jez ta63eem flu el sabt, 10 el sob7, tamam], writes: [*flu]}
