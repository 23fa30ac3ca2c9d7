# A restaurant with tables and delivery, with five examples a tool. Model-written.
version: 1
timezone: Africa/Cairo
services:
  restaurant:
    description: A restaurant.
    base_url: http://127.0.0.1:9
    answers:
      hours:
        examples: ["When do you open?", "Are you open late?", "What are your hours?", بتفتحوا امتى؟, مواعيد العمل]
        reply: {en: From noon to 2 am., ar: من الظهر حتى الثانية صباحًا.}
      delivery_fee:
        examples: ["How much is delivery?", "Is there a delivery charge?", "Do you deliver for free?", التوصيل بكام؟, فيه رسوم توصيل؟]
        reply: {en: Delivery costs 25 pounds., ar: التوصيل ٢٥ جنيهًا.}
    tools:
      menu:
        description: Show the menu with prices.
        examples: [Show me the menu, "What do you have?", "How much is the soup?", ابعتلي المنيو, عندكم ايه؟]
        http: {path: /menu}
      place_order:
        title: {en: Order food, ar: طلب أكل}
        description: Order food for delivery.
        examples: [I want to order, Two soups and a salad please, "Can I get a pizza delivered?", عايز أطلب, هات واحد شوربة واتنين سلطة]
        input:
          properties:
            items:
              type: array
              items: {type: object, properties: {dish: {type: string}, quantity: {type: integer, minimum: 1}}, required: [dish, quantity]}
            payment: {enum: [cash, card], x-title: {en: payment, ar: الدفع}, x-labels: {cash: {en: [cash], ar: [كاش, نقدي]}, card: {en: [card, visa], ar: [بطاقة, فيزا]}}}
          required: [items, payment]
        depends:
          "items[].dish": {tool: menu, where: {available: true}, label: {en: "{name}", ar: "{name_ar}"}}
        http: {method: POST, path: /orders}
      my_orders:
        description: List the customer's orders and where each is.
        examples: ["Where is my food?", Track my order, "Has the driver left?", الأوردر فين؟, الأكل اتأخر]
        http: {path: /orders}
      cancel_order:
        title: {en: Cancel an order, ar: إلغاء أوردر}
        description: Cancel a food order.
        examples: [Cancel my order, I don't want the food any more, Stop the delivery, الغي الأوردر, مش عايز الطلب خلاص]
        input: {properties: {order_id: {type: integer}}, required: [order_id]}
        depends: {order_id: {tool: my_orders, where: {status: preparing}}}
        http: {method: DELETE, path: "/orders/{order_id}"}
      reserve_table:
        title: {en: Reserve a table, ar: حجز طاولة}
        description: Reserve a table.
        examples: [Book a table, A table for two tonight at 8, "Can I reserve for Friday?", عايز أحجز ترابيزة, حجز لأربع أشخاص بكرة]
        input:
          properties:
            date: &date {type: string, format: date}
            time: &time {type: string, format: time}
            guests: &guests {type: integer, description: Number of people, x-title: {en: guests, ar: الأشخاص}}
            name: {type: string, description: The name for the reservation}
            seating: {enum: [inside, terrace], x-labels: {inside: {en: [inside, indoors], ar: [جوه, داخلي]}, terrace: {en: [terrace, outside], ar: [التراس, بره]}}}
          required: [date, time, guests, name]
        http: {method: POST, path: /reservations}
      my_reservations:
        description: List the customer's table reservations.
        examples: [Show my reservations, "When is my table?", "Do I have a booking?", حجوزاتي, حجزي امتى؟]
        http: {path: /reservations}
      change_reservation:
        title: {en: Change a reservation, ar: تعديل حجز}
        description: Change the day, time or size of a table reservation.
        examples: [Change my reservation, Move our table to 9, We will be six now, عايز أعدل الحجز, خلي الحجز الساعة ٩]
        input: {properties: {reservation_id: {type: string}, date: *date, time: *time, guests: *guests}, required: [reservation_id]}
        depends: &reservation {reservation_id: {tool: my_reservations, label: "{date} {time}, {guests}"}}
        http: {method: PATCH, path: "/reservations/{reservation_id}"}
      cancel_reservation:
        title: {en: Cancel a reservation, ar: إلغاء حجز}
        description: Cancel a table reservation.
        examples: [Cancel my table, "We can't come tonight", Cancel the reservation, الغي الحجز, مش هنقدر نيجي]
        input: {properties: {reservation_id: {type: string}}, required: [reservation_id]}
        depends: *reservation
        http: {method: DELETE, path: "/reservations/{reservation_id}"}
      complain:
        title: {en: Send a complaint, ar: إرسال شكوى}
        description: Send a complaint to the manager.
        examples: [I have a complaint, The food was cold, I want to speak to the manager, عندي شكوى, الأكل وصل بارد]
        input: {properties: {message: {type: string, x-question: {en: "What went wrong?", ar: "ما المشكلة؟"}}}, required: [message]}
        http: {method: POST, path: /complaints}
