# A florist that delivers, with five examples a tool. Model-written.
version: 1
timezone: Asia/Kuwait
handoff: {}
services:
  florist:
    description: A flower shop.
    base_url: http://127.0.0.1:9
    documents: [help.md]
    answers:
      areas:
        examples: ["Where do you deliver?", "Do you deliver to my area?", Delivery areas, إلى أين توصلون؟, ما هي مناطق التوصيل؟]
        reply: {en: We deliver all over Kuwait., ar: نوصل إلى جميع مناطق الكويت.}
    tools:
      bouquets:
        description: List the bouquets and their prices.
        examples: ["What flowers do you have?", Show me the bouquets, "How much are the roses?", ما هي الباقات المتوفرة؟, كم أسعار الورد؟]
        http: {path: /bouquets}
      order_bouquet:
        title: {en: Send a bouquet, ar: إرسال باقة}
        description: Order a bouquet for delivery.
        examples: [I want to order flowers, Send red roses to Maha tomorrow, Order a large bouquet for Friday, أريد طلب باقة ورد, أرسل ورد إلى منى غدا]
        input:
          properties:
            bouquet_id: {type: integer, x-title: {en: bouquet, ar: الباقة}}
            size:
              enum: [small, medium, large]
              x-title: {en: size, ar: الحجم}
              x-labels:
                small: {en: small, ar: صغير}
                medium: {en: medium, ar: [وسط, متوسط]}
                large: {en: [large, big], ar: كبير}
            recipient_name: {type: string, x-title: {en: recipient's name, ar: اسم المستلم}}
            date: &date {type: string, format: date, x-title: {en: day, ar: اليوم}}
          required: [bouquet_id, size, recipient_name, date]
        depends:
          bouquet_id: {tool: bouquets, where: {in_stock: true}, label: "{name} ({name_ar})"}
        http: {method: POST, path: /orders}
      my_orders:
        description: List the customer's orders and where they are.
        examples: ["Where are my flowers?", "Has my order arrived?", Track my order, أين طلبي؟, هل وصل الورد؟]
        http: {path: /orders}
      add_card:
        title: {en: Add a card, ar: إضافة بطاقة}
        description: Add a greeting card to an order.
        examples: [Add a card to my order, 'Write "Happy birthday" on the card', I want a note with the flowers, أضف بطاقة للطلب, اكتب على الكرت]
        input:
          properties:
            order_id: {type: string}
            message: {type: string, x-title: {en: message, ar: نص البطاقة}}
          required: [order_id, message]
        depends:
          order_id: &open {tool: my_orders, where: {status: preparing}, label: "{id}: {recipient}, {date}"}
        http: {method: POST, path: /cards}
      change_day:
        title: {en: Change the day, ar: تغيير يوم التوصيل}
        description: Deliver an order on another day.
        examples: [Change the delivery date, Deliver it on Monday instead, Can you bring my order earlier, غير يوم التوصيل, أجل الطلب إلى الخميس]
        input: {properties: {order_id: {type: string}, date: *date}, required: [order_id, date]}
        depends: {order_id: *open}
        http: {method: PATCH, path: "/orders/{order_id}"}
      cancel_order:
        title: {en: Cancel an order, ar: إلغاء طلب}
        description: Cancel an order.
        examples: [Cancel my order, "Don't send the flowers", I no longer want the bouquet, ألغ طلبي, لا ترسلوا الورد]
        input: {properties: {order_id: {type: string}}, required: [order_id]}
        depends: {order_id: *open}
        http: {method: DELETE, path: "/orders/{order_id}"}
      gift_voucher:
        title: {en: Send a voucher, ar: إرسال قسيمة هدية}
        description: E-mail a gift voucher.
        examples: [Buy a gift voucher, Send a 20 dinar voucher, Email a gift certificate, أريد قسيمة هدية, أرسل قسيمة بعشرة دنانير]
        input:
          properties:
            amount: {type: number, minimum: 5, maximum: 500, x-title: {en: amount, ar: المبلغ}}
            email: {type: string, format: email}
          required: [amount, email]
        http: {method: POST, path: /vouchers}
