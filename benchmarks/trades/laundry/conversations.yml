# Model-written and model-labelled, before Turnout first ran on them.
defaults:
  now: 2027-05-10T10:00+03:00  # A Monday.
  results:
    price: {riyals: 17}
    my_orders:
    - {id: 7710, contents: 4 shirts, pickup: "2027-04-26", status: delivered}
    - {id: 7768, contents: wedding dress, pickup: "2027-05-04", status: delivered}
    - {id: 7801, contents: curtains, pickup: "2027-05-09", status: washing}
    - {id: 7815, contents: 2 suits, pickup: "2027-05-11", status: scheduled}
    - {id: 7822, contents: blankets, pickup: "2027-05-13", status: scheduled}
    book_pickup: {id: 7830}
    cancel_order: {ok: true}
    report_damage: {ok: true}
    change_address: {ok: true}
    send_invoice: {ok: true}
conversations:
- {name: in one go, turns: [got 3 bags for ironing can someone come tmrw 6pm, yes pls], writes: [&iron {tool: book_pickup, arguments: {service: iron, bags: 3, date: 2027-05-11, time: "18:00"}}]}
- {name: step by step, turns: [hey need a pickup, just ironing, three, tomorrow evening at 6, sounds good], writes: [*iron]}
- {name: two answers at once, turns: [pickup pls, ironing 3 bags, "tues, 6 pm", ok], writes: [*iron]}
- {name: one more bag, turns: [collect 2 bags for ironing tomorrow at 6pm, make that 3 bags, "yes"], writes: [*iron]}
- {name: two corrections, turns: [pick up 3 bags for washing wednesday 6pm, no ironing not washing, and tomorrow not wed, yes thats it], writes: [*iron]}
- {name: cards at the confirmation, turns: [3 bags ironing pickup tomorrow 6pm, {say: "can i pay by visa", expect: {reply: card}}, cool go ahead], writes: [*iron]}
- {name: a price and then another, turns: [{say: how much for a duvet, expect: {tool: price, arguments: {garment: blanket}}}, {say: "and suits?", expect: {tool: price, arguments: {garment: suit}}}], writes: []}
- {name: gives up, turns: [i want a pickup for dry cleaning, 2 bags, you know what forget it ill drop it off myself], writes: []}
- {name: the status, turns: [{say: r my curtains done yet, expect: {reply: washing}}], writes: []}
- {name: cancels by contents, turns: [cancel the blankets pickup, "yes"], writes: [&blankets {tool: cancel_order, arguments: {order_id: 7822}}]}
- {name: cancels by the day, turns: [nobody will be home tomorrow pls cancel, yeah], writes: [&suits {tool: cancel_order, arguments: {order_id: 7815}}]}
- {name: too late to cancel, turns: [cancel order 7801, ok], writes: []}
- {name: keeps one, turns: [cancel my order but keep the suits one, "yes"], writes: [*blankets]}
- {name: a torn dress, turns: [my wedding dress came back torn!!, yes obviously], writes: [&dress {tool: report_damage, arguments: {order_id: 7768, problem: damaged}}]}
- {name: a missing shirt, turns: [one of my shirts is missing, "yes"], writes: [&shirt {tool: report_damage, arguments: {order_id: 7710, problem: missing}}]}
- {name: moved, turns: [i moved house, "villa 12, al waab street, doha", correct], writes: [{tool: change_address, arguments: {address: "villa 12, al waab street, doha"}}]}
- {name: a mistyped address, turns: [send the invoice to dana.k@exmple.com, typo sorry dana.k@example.com, "yes"], writes: [&invoice {tool: send_invoice, arguments: {email: dana.k@example.com}}]}
- {name: leather, turns: [{say: "do u guys do leather jackets", expect: {reply: We do not clean}}], writes: []}
- {name: two requests, turns: [cancel 7815 and email the invoice to dana.k@example.com, "yes", "yes"], writes: [*suits, *invoice]}
- {name: no tailoring, turns: [{say: "can you shorten my trousers?", expect: {status: completed, reply_lacks: Please confirm}}, {say: "is there anyone i can call or talk to", expect: {status: handed_off}}], writes: []}
- {name: طلب كامل, turns: [السلام عليكم عندي ٣ اكياس كوي ابيكم تاخذونها باجر الساعه ٦ المغرب, اي نعم], writes: [*iron]}
- {name: طلب على مراحل, turns: [ابي احد يجي ياخذ الملابس, كوي بس, ثلاث, بكره, ٦ مساء, توكل على الله], writes: [*iron]}
- {name: كيسان, turns: [عايزة استلام كيسين غسيل يوم الخميس الساعة ١٠ الصبح, ماشي], writes: [{tool: book_pickup, arguments: {service: wash, bags: 2, date: 2027-05-13, time: "10:00"}}]}
- {name: تصحيح الوقت, turns: [اطلب استلام 3 اكياس كوي بكرة 5 مساء, خليها ٦ احسن, تمام], writes: [*iron]}
- {name: سعر, turns: [{say: بجم غسيل العبايه, expect: {tool: price, arguments: {garment: abaya}}}, {say: والثوب؟, expect: {tool: price, arguments: {garment: thobe}}}], writes: []}
- {name: رسوم التوصيل, turns: [{say: التوصيل عليه فلوس؟, expect: {reply: مجاني}}], writes: []}
- {name: إلغاء باليوم, turns: [كنسل طلب الخميس لو سمحت, ايه], writes: [*blankets]}
- {name: إلغاء ثم تغيير, turns: [الغي الطلب ٧٨١٥, لا غلطت ٧٨٢٢, صح], writes: [*blankets]}
- {name: شرط, turns: [الغي طلب بكرة, اوكي اذا ما في رسوم], writes: []}
- {name: قطعة ناقصة, turns: [في قطعة ناقصة من طلبي, "7710", نعم], writes: [*shirt]}
- {name: آخر طلب, turns: [اخر طلب وصلني فيه قطعة مقطوعة, ايوه], writes: [*dress]}
- {name: موافقة وسؤال, turns: [الغي طلب 7815, {say: ايوه، وانتو فاتحين لين كم؟, expect: {reply: "22"}}], writes: [*suits]}
- {name: mixed pickup, turns: [ابغى pickup بكرة 6pm ثلاث bags ironing, yes], writes: [*iron]}
- {name: mixed invoice, turns: [ممكن الـ invoice على dana.k@example.com, ok تمام], writes: [*invoice]}
- {name: mixed status, turns: [{say: وين الـ order حقي, expect: {tool: my_orders}}], writes: []}
- {name: mixed cancelling, turns: [سوي cancel لطلب الـ blankets, اكيد], writes: [*blankets]}
- {name: arabizi cancelling, turns: [abi alghi el 6alab 7815, ee], writes: [*suits]}
- {name: arabizi status, turns: [{say: "wein talabi?", expect: {tool: my_orders}}], writes: []}
- {name: arabizi invoice, turns: [eb3atli el fatoura 3al email, dana.k@example.com, tamam], writes: [*invoice]}
- {name: arabizi person, turns: [{say: 3ayez akalem 7ad men el mowazafeen, expect: {status: handed_off}}], writes: []}
