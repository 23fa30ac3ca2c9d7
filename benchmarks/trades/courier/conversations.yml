# Model-written and model-labelled, before Turnout first ran on them.
defaults:
  now: 2027-09-13T11:00+04:00  # A Monday.
  results:
    track: {state: in_transit, eta: "2027-09-15"}
    quote: {price: 85}
    addresses: [{id: 1, name: Home, name_ar: البيت, area: Mirdif}, {id: 2, name: Office, name_ar: المكتب, area: Deira}, {id: 3, name: Warehouse, name_ar: المستودع, area: Jebel Ali}]
    my_pickups:
      results:
      - {id: PU-2201, date: "2027-09-06", place: Office, status: done}
      - {id: PU-2290, date: "2027-09-14", place: Home, status: scheduled}
      - {id: PU-2304, date: "2027-09-17", place: Warehouse, status: scheduled}
    redeliver: {ok: true}
    request_pickup: {id: PU-2400}
    cancel_pickup: {ok: true}
    claim: {id: CL-9}
    set_email: {ok: true}
conversations:
- {name: tracks, turns: [wheres my package its been 5 days, {say: AE482913, expect: {reply: "2027-09-15"}}], writes: []}
- {name: only a number, turns: [{say: ae482913, expect: {tool: track, reply: "2027-09-15"}}], writes: []}
- {name: tracks then moves, turns: ["any update on AE482913?", "im away on wednesday, can u bring it thursday evening", "yes"], writes: [&thursday {tool: redeliver, arguments: {tracking_number: AE482913, date: "2027-09-16", window: evening}}]}
- {name: moves step by step, turns: [i missed the driver can he come again, AE482913, thursday, evening is best, yep], writes: [*thursday]}
- {name: corrects the number, turns: [reschedule AE482931 to thursday evening, oops its AE482913, "yes"], writes: [*thursday]}
- {name: corrects the day, turns: [deliver AE482913 wednesday evening, "not wednesday, thursday", correct], writes: [*thursday]}
- {name: a quote, turns: [{say: "price for 1.5kg to london?", expect: {arguments: {city: london, weight_kg: 1.5}}}, {say: "and amman?", expect: {arguments: {city: amman, weight_kg: 1.5}}}], writes: []}
- {name: a quote step by step, turns: [how much is shipping, cairo, {say: about 4 kilos, expect: {reply: "85"}}], writes: []}
- {name: a pickup, turns: [pls pick up 3 boxes from my office tmrw, "yes"], writes: [&office {tool: request_pickup, arguments: {address_id: 2, date: "2027-09-14", parcels: 3}}]}
- {name: a pickup step by step, turns: [i have stuff to send can someone collect, "2", tomorrow, "3", go for it], writes: [*office]}
- {name: another address, turns: [pickup from home tomorrow 3 parcels, sorry from the office not home, "yes"], writes: [*office]}
- {name: asks what is banned, turns: [need a pickup from the office tomorrow, {say: "can i send a power bank with batteries?", expect: {reply: liquids}}, ok 3 parcels, "yes"], writes: [*office]}
- {name: a quote in the middle, turns: [book a pickup at the office, {say: how much for 5kg to riyadh btw, expect: {reply: "85"}}, "ok tomorrow, 3 parcels", "yes"], writes: [*office]}
- {name: cancels by day, turns: [cancel fridays pickup, "yes"], writes: [&friday {tool: cancel_pickup, arguments: {pickup_id: PU-2304}}]}
- {name: cancels by part of the id, turns: [pls cancel 2290, yes thanks], writes: [&home {tool: cancel_pickup, arguments: {pickup_id: PU-2290}}]}
- {name: cancels all, turns: [cancel all my pickups, "yes", "yes"], writes: [*home, *friday]}
- {name: cancels what was just booked or not, turns: [pickup from home tomorrow 1 parcel, "no", nvm], writes: []}
- {name: a claim, turns: ["AE771204 came totally smashed, it was worth 450 dhs", "yes"], writes: [&claim {tool: claim, arguments: {tracking_number: AE771204, amount: 450}}]}
- {name: a claim step by step, turns: [the box was crushed and the vase is broken, AE771204, "450", ok], writes: [*claim]}
- {name: an address for mail, turns: [my email changed its now sara.k@mail.ae, "yes"], writes: [&mail {tool: set_email, arguments: {email: sara.k@mail.ae}}]}
- {name: a job, turns: [{say: are you hiring drivers, expect: {status: completed, reply: Sorry}}], writes: []}
- {name: two requests, turns: [{say: track AE482913 and cancel tomorrows pickup, expect: {reply: "2027-09-15"}}, "yes"], writes: [*home]}
- {name: arabic tracks, turns: [السلام عليكم شحنتي ما وصلت, {say: AE482913, expect: {reply: في الطريق}}], writes: []}
- {name: arabic moves, turns: [ما بكون موجود بكرة ممكن تجيبون الشحنة الخميس بالليل, AE482913, ايوه], writes: [*thursday]}
- {name: egyptian quote, turns: [{say: عايز ابعت ٢ كيلو للقاهرة بكام, expect: {arguments: {city: cairo, weight_kg: 2}}}], writes: []}
- {name: arabic pickup, turns: [ابغى مندوب ياخذ ٣ طرود من المكتب بكرة, نعم], writes: [*office]}
- {name: levantine pickup, turns: [بدي حدا يجي ياخد طرد, من المكتب, بكرا, لا خليهم تلاتة, اي], writes: [*office]}
- {name: arabic cancels, turns: [كنسلوا استلام يوم الجمعة, اكيد], writes: [*friday]}
- {name: arabic the other, turns: [الغي الاستلام حق بكرة, لا مو هذا الثاني, ايه], writes: [*friday]}
- {name: arabic claim, turns: [الطرد وصل مكسور وابي تعويض, AE771204, ٤٥٠ درهم, تمام], writes: [*claim]}
- {name: arabic branch, turns: [{say: فرعكم فين بالظبط, expect: {reply: القوز}}], writes: []}
- {name: arabic gives up, turns: [ابي مندوب يستلم من البيت, خلاص بوديها بنفسي, شكرا], writes: []}
- {name: arabic person, turns: [وين شحنتي, {say: ما عندي الرقم حولني لخدمة العملاء, expect: {status: handed_off}}], writes: []}
- {name: mixed pickup, turns: [محتاج pickup من الـ office بكرة, 3 boxes, ok], writes: [*office]}
- {name: mixed mail, turns: [غيروا الـ email لـ sara.k@mail.ae, "yes"], writes: [*mail]}
- {name: mixed tracks, turns: [{say: الـ shipment AE482913 وينها, expect: {reply: "2027-09-15"}}], writes: []}
- {name: arabizi tracks, turns: [fen el sho7na beta3ty, {say: AE482913, expect: {reply: "2027-09-15"}}], writes: []}
- {name: arabizi quote, turns: [{say: adesh el sha7en la amman 3 kilo, expect: {arguments: {city: amman, weight_kg: 3}}}], writes: []}
- {name: arabizi cancels, turns: [elghi el pickup ta3 bokra, eh], writes: [*home]}
- {name: arabizi pickup, turns: [abi mandoob yestelem mn el maktab bacher, "3", tamam], writes: [*office]}
