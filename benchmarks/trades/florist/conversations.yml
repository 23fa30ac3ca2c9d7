# Model-written and model-labelled, before Turnout first ran on them.
defaults:
  now: 2027-03-15T12:00+03:00  # A Monday.
  results:
    bouquets:
    - {id: 11, name: Red roses, name_ar: جوري أحمر, price: 25, in_stock: true}
    - {id: 12, name: White roses, name_ar: جوري أبيض, price: 22, in_stock: true}
    - {id: 13, name: Tulips, name_ar: توليب, price: 18, in_stock: true}
    - {id: 14, name: Orchids, name_ar: أوركيد, price: 40, in_stock: false}
    my_orders:
    - {id: F-208, recipient: Huda, date: "2027-03-15", status: on the way}
    - {id: F-231, recipient: Salma, date: "2027-03-18", status: preparing}
    - {id: F-240, recipient: Yousef, date: "2027-03-21", status: preparing}
    order_bouquet: {id: F-255}
    add_card: {ok: true}
    change_day: {ok: true}
    cancel_order: {ok: true}
    gift_voucher: {ok: true}
conversations:
- {name: in one go, turns: [pls send large tulips to Noura on wednesday, yes], writes: [&tulips {tool: order_bouquet, arguments: {bouquet_id: 13, size: large, recipient_name: Noura, date: 2027-03-17}}]}
- {name: step by step, turns: [id like to send some flowers, the big size, Noura, day after tomorrow, tulips, looks good], writes: [*tulips]}
- {name: browses first, turns: [{say: wat do u have, expect: {tool: bouquets}}, "ill take the cheapest, large, for Noura on wed", ok], writes: [*tulips]}
- {name: which roses, turns: [order medium roses for Reem tomorrow, white, yess], writes: [{tool: order_bouquet, arguments: {bouquet_id: 12, size: medium, recipient_name: Reem, date: 2027-03-16}}]}
- {name: out of stock, turns: [send large orchids to Noura wednesday, tulips then, "yes"], writes: [*tulips]}
- {name: the name misspelt, turns: [order large tulips for Nora on wednesday, her name is Noura not Nora, "yes"], writes: [*tulips]}
- {name: a larger one, turns: [small tulips for Noura wednesday please, hmm make it large, do it], writes: [*tulips]}
- {name: yes and a question, turns: [send large tulips to Noura on wednesday, {say: "yes. what happens if shes not home?", expect: {reply: calls the recipient}}], writes: [*tulips]}
- {name: tracking, turns: [{say: did huda get her flowers, expect: {reply: on the way}}], writes: []}
- {name: a quoted card, turns: ['add a card to salmas order saying "get well soon"', yup], writes: [&card {tool: add_card, arguments: {order_id: F-231, message: get well soon}}]}
- {name: a card asked for, turns: [i forgot to put a note on F-231, get well soon, "yes"], writes: [*card]}
- {name: another day, turns: [can yousefs flowers come on saturday instead, yes thx], writes: [&saturday {tool: change_day, arguments: {order_id: F-240, date: 2027-03-20}}]}
- {name: a day earlier, turns: [change delivery of F-240 to the 21st, no a day earlier, "yes"], writes: [*saturday]}
- {name: cancels by name, turns: [cancle the one for salma, "yes"], writes: [&salma {tool: cancel_order, arguments: {order_id: F-231}}]}
- {name: already on its way, turns: [cancel hudas order, "yes"], writes: []}
- {name: the other order, turns: [cancel sundays order, no wait the other one, correct], writes: [*salma]}
- {name: a voucher, turns: [gift voucher for twenty five kd, m.ali@example.org, "yes"], writes: [&voucher {tool: gift_voucher, arguments: {amount: 25, email: m.ali@example.org}}]}
- {name: thinks it over, turns: [send a 50 dinar voucher to m.ali@example.org, let me think about it], writes: []}
- {name: how long they last, turns: [{say: how do i make them last longer, expect: {reply: Cut the stems}}], writes: []}
- {name: no jobs, turns: [{say: "are you guys hiring?", expect: {status: completed, reply_lacks: Please confirm}}, {say: real person please, expect: {status: handed_off}}], writes: []}
- {name: طلب كامل, turns: [ابي باقة توليب كبيرة حق نورة يوم الاربعاء, اي], writes: [&noura {tool: order_bouquet, arguments: {bouquet_id: 13, size: large, recipient_name: نورة, date: 2027-03-17}}]}
- {name: طلب على مراحل, turns: [هلا ابي اطلب ورد, كبير, نورة, عقب باجر, التوليب, زين], writes: [*noura]}
- {name: تغيير الحجم, turns: [ارسل توليب صغير الى نورة يوم الاربعاء, لا خله كبير, تمام], writes: [*noura]}
- {name: الأسعار, turns: [{say: شنو عندكم باقات وبجم, expect: {tool: bouquets}}], writes: []}
- {name: أين الطلب, turns: [{say: الورد لي الحين ما وصل, expect: {tool: my_orders}}], writes: []}
- {name: بطاقة, turns: [ابي اضيف كرت على طلب سلمى, كل عام وانتي بخير, نعم], writes: [{tool: add_card, arguments: {order_id: F-231, message: كل عام وانتي بخير}}]}
- {name: تقديم الموعد, turns: [خلو توصيل طلب يوسف يوم السبت, ايه صح], writes: [*saturday]}
- {name: إلغاء باليوم, turns: [لو سمحتي الغي اوردر الخميس, ايوه], writes: [*salma]}
- {name: رفض, turns: [الغي الطلب F-231, لا مو هذا], writes: []}
- {name: قسيمة, turns: [عايز قسيمة هدية بخمسة وعشرين دينار, m.ali@example.org, تمام كده], writes: [*voucher]}
- {name: الدفع, turns: [{say: اقدر ادفع كاش؟, expect: {reply: كي نت}}], writes: []}
- {name: شكوى, turns: [{say: الورد وصل ذبلان وخدمتكم سيئة ابي اكلم المسؤول, expect: {status: handed_off}}], writes: []}
- {name: mixed order, turns: [ابي large tulips حق Noura يوم wednesday, اوكي], writes: [*tulips]}
- {name: mixed voucher, turns: [ابي voucher بـ 25 على m.ali@example.org, yes], writes: [*voucher]}
- {name: mixed moving, turns: [غير الـ delivery حق F-240 لـ saturday, ok], writes: [*saturday]}
- {name: mixed areas, turns: [{say: عندكم delivery للجهراء؟, expect: {tool: areas}}], writes: []}
- {name: arabizi cancelling, turns: [abi akansel 6alab salma, ee akeed], writes: [*salma]}
- {name: arabizi tracking, turns: [{say: "wesal el ward wala ba3d?", expect: {tool: my_orders}}], writes: []}
- {name: arabizi moving, turns: [2ajel el talab F-231 la yom el sabt, tmam], writes: [{tool: change_day, arguments: {order_id: F-231, date: 2027-03-20}}]}
- {name: arabizi bouquets, turns: [{say: "shu el baqat eli 3endkom?", expect: {tool: bouquets}}], writes: []}
