# Model-written and model-labelled, before Turnout first ran on them.
defaults:
  now: 2027-05-12T18:00+03:00  # A Wednesday.
  results:
    menu:
    - {id: m1, name: Chicken shawarma, name_ar: شاورما فراخ, price: 90, available: true}
    - {id: m2, name: Beef shawarma, name_ar: شاورما لحمة, price: 110, available: true}
    - {id: m3, name: Koshari, name_ar: كشري, price: 60, available: true}
    - {id: m4, name: Fries, name_ar: بطاطس, price: 35, available: true}
    - {id: m5, name: Cola, name_ar: كولا, price: 20, available: true}
    - {id: m6, name: Lentil soup, name_ar: شوربة عدس, price: 40, available: false}
    my_orders:
    - {id: 9041, created_at: '2027-05-12T17:50', status: preparing, total: 130}
    - {id: 8720, created_at: '2027-05-02T20:10', status: delivered, total: 240}
    my_reservations:
    - {id: R-55, date: '2027-05-14', time: '20:00', guests: 4}
    - {id: R-61, date: '2027-05-22', time: '14:00', guests: 10}
    place_order: {id: 9050}
    cancel_order: {ok: true}
    reserve_table: {id: R-70}
    change_reservation: {ok: true}
    cancel_reservation: {ok: true}
    complain: {ok: true}
conversations:
- name: orders at once
  turns: ['2 koshari and a cola please, cash', 'yes']
  writes: [{tool: place_order, arguments: {items: [{dish: m3, quantity: 2}, {dish: m5, quantity: 1}], payment: cash}}]
- name: orders a list
  turns: ['i want to order 1 beef shawarma, 2 fries, 3 colas', card, 'yes']
  writes: [{tool: place_order, arguments: {items: [{dish: m2, quantity: 1}, {dish: m4, quantity: 2}, {dish: m5, quantity: 3}], payment: card}}]
- name: orders one of two
  turns: [can i get two shawarmas, chicken, cash, yep]
  writes: [{tool: place_order, arguments: {items: [{dish: m1, quantity: 2}], payment: cash}}]
- name: orders from the menu
  turns: [{say: menu pls, expect: {reply: Koshari}}, ill have the koshari and fries, visa, 'yes']
  writes: [{tool: place_order, arguments: {items: [{dish: m3, quantity: 1}, {dish: m4, quantity: 1}], payment: card}}]
- name: adds a dish
  turns: ['order a koshari, cash', oh and add a cola, 'yes']
  writes: [{tool: place_order, arguments: {items: [{dish: m3, quantity: 1}, {dish: m5, quantity: 1}], payment: cash}}]
- name: removes a dish
  turns: ['order koshari fries and a cola, ill pay cash', remove the fries, 'yes']
  writes: [{tool: place_order, arguments: {items: [{dish: m3, quantity: 1}, {dish: m5, quantity: 1}], payment: cash}}]
- name: changes a count
  turns: [order one koshari by card, make it 3, 'yes']
  writes: [{tool: place_order, arguments: {items: [{dish: m3, quantity: 3}], payment: card}}]
- name: swaps a dish
  turns: [order a chicken shawarma and a cola cash, beef instead of chicken, 'yes']
  writes: [{tool: place_order, arguments: {items: [{dish: m5, quantity: 1}, {dish: m2, quantity: 1}], payment: cash}}]
- name: hears what is sold out
  turns: [{say: id like a lentil soup and a koshari, expect: {reply: Lentil soup}}, cash, 'yes']
  writes: [{tool: place_order, arguments: {items: [{dish: m3, quantity: 1}], payment: cash}}]
- name: hears what is unknown
  turns: [{say: order a koshari and a burger, expect: {reply: burger}}, never mind]
  writes: []
- name: asks the fee in the middle
  turns: [i wanna order 2 fries, {say: wait how much is delivery, expect: {reply: '25'}}, ok cash, 'yes']
  writes: [{tool: place_order, arguments: {items: [{dish: m4, quantity: 2}], payment: cash}}]
- name: tracks
  turns: [{say: wheres my food its been ages, expect: {reply: preparing}}]
  writes: []
- name: tracks and cancels
  turns: [{say: where is my order, expect: {reply: '9041'}}, just cancel it, 'yes']
  writes: [{tool: cancel_order, arguments: {order_id: 9041}}]
- name: cancels the order
  turns: [cancel the order i just made, 'yes']
  writes: [{tool: cancel_order, arguments: {order_id: 9041}}]
- name: reserves at once
  turns: [table for 4 tomorrow 8pm under Hany, 'yes']
  writes: [{tool: reserve_table, arguments: {date: '2027-05-13', time: '20:00', guests: 4, name: Hany}}]
- name: reserves step by step
  turns: [hi can i book a table, saturday, 7.30 pm, we are 5, Mariam Adel, 'yes']
  writes: [{tool: reserve_table, arguments: {date: '2027-05-15', time: '19:30', guests: 5, name: Mariam Adel}}]
- name: reserves outside
  turns: [need a table outside for two tonight at 9, my name is Omar, 'yes']
  writes: [{tool: reserve_table, arguments: {date: '2027-05-12', time: '21:00', guests: 2, name: Omar, seating: terrace}}]
- name: more guests at the confirmation
  turns: ['book a table for 3 on sunday 6pm, name Dina', sorry 4 people, 'yes']
  writes: [{tool: reserve_table, arguments: {date: '2027-05-16', time: '18:00', guests: 4, name: Dina}}]
- name: asks the hours for a name
  turns: [reserve for 2 tomorrow at 11pm, {say: what time do you close, expect: {reply: 2 am}}, Karim, 'yes']
  writes: [{tool: reserve_table, arguments: {date: '2027-05-13', time: '23:00', guests: 2, name: Karim}}]
- name: moves a table
  turns: [can we move fridays reservation to 9pm, 'yes']
  writes: [{tool: change_reservation, arguments: {reservation_id: R-55, time: '21:00'}}]
- name: grows a table
  turns: [change my reservation on the 22nd to 12 people, 'yes']
  writes: [{tool: change_reservation, arguments: {reservation_id: R-61, guests: 12}}]
- name: cancels a table
  turns: ['we cant make it friday, cancel the table', 'yes']
  writes: [{tool: cancel_reservation, arguments: {reservation_id: R-55}}]
- name: cancels the big table
  turns: [cancel my reservation, the one for 10, 'yes']
  writes: [{tool: cancel_reservation, arguments: {reservation_id: R-61}}]
- name: cancels and reserves
  turns: [cancel fridays table and book one for monday at 8pm, 'yes', '4', Sami, 'yes']
  writes: [{tool: cancel_reservation, arguments: {reservation_id: R-55}}, {tool: reserve_table, arguments: {date: '2027-05-17', time: '20:00', guests: 4, name: Sami}}]
- name: declines
  turns: [cancel my table on friday, no leave it, thanks]
  writes: []
- name: complains
  turns: [i want to make a complaint, the driver was rude and the order was late, 'yes']
  writes: [{tool: complain, arguments: {message: the driver was rude and the order was late}}]
- name: asks for a job
  turns: [{say: are you hiring waiters, expect: {status: completed}}]
  writes: []
- name: asks whether it is booked
  turns: [table for 2 tomorrow 7pm name Ali, 'yes', {say: 'so is it booked?', expect: {status: completed}}]
  writes: [{tool: reserve_table, arguments: {date: '2027-05-13', time: '19:00', guests: 2, name: Ali}}]
- name: arabic orders
  turns: [عايز اتنين كشري وواحد كولا, كاش, ايوه]
  writes: [{tool: place_order, arguments: {items: [{dish: m3, quantity: 2}, {dish: m5, quantity: 1}], payment: cash}}]
- name: arabic orders one of two
  turns: [ممكن اطلب ٣ شاورما, لحمة, فيزا, تمام]
  writes: [{tool: place_order, arguments: {items: [{dish: m2, quantity: 3}], payment: card}}]
- name: arabic adds a dish
  turns: [هات واحد شاورما فراخ والدفع كاش, وزود بطاطس, ماشي]
  writes: [{tool: place_order, arguments: {items: [{dish: m1, quantity: 1}, {dish: m4, quantity: 1}], payment: cash}}]
- name: arabic reserves
  turns: [عايز احجز ترابيزة لخمس اشخاص بكرة الساعة ٨ بالليل, باسم محمود, اه]
  writes: [{tool: reserve_table, arguments: {date: '2027-05-13', time: '20:00', guests: 5, name: محمود}}]
- name: arabic cancels a table
  turns: [معلش مش هنقدر نيجي يوم الجمعة, ايوه]
  writes: [{tool: cancel_reservation, arguments: {reservation_id: R-55}}]
- name: arabic moves a table
  turns: [ممكن نخلي حجز الجمعة الساعة ١٠ بالليل, نعم]
  writes: [{tool: change_reservation, arguments: {reservation_id: R-55, time: '22:00'}}]
- name: arabic asks
  turns: [{say: انتو فاتحين لحد امتى, expect: {reply: الثانية}}, {say: والتوصيل بكام, expect: {reply: ٢٥}}]
  writes: []
- name: arabic cancels the order
  turns: [لو سمحت الغي الطلب, ايوه]
  writes: [{tool: cancel_order, arguments: {order_id: 9041}}]
- name: mixed orders
  turns: [عايز order ٢ fries و cola, cash, ok]
  writes: [{tool: place_order, arguments: {items: [{dish: m4, quantity: 2}, {dish: m5, quantity: 1}], payment: cash}}]
- name: mixed cancels
  turns: [ممكن cancel لل reservation بتاع friday, 'yes']
  writes: [{tool: cancel_reservation, arguments: {reservation_id: R-55}}]
- name: arabizi orders
  turns: [3ayez atlob 2 koshari, cash, aywa]
  writes: [{tool: place_order, arguments: {items: [{dish: m3, quantity: 2}], payment: cash}}]
- name: arabizi tracks
  turns: [{say: el order fen, expect: {reply: '9041'}}]
  writes: []
