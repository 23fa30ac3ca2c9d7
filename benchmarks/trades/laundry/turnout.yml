# A laundry that collects and delivers, with five examples a tool. Model-written.
version: 1
timezone: Asia/Qatar
handoff: {}
services:
  laundry:
    description: A laundry.
    base_url: http://127.0.0.1:9
    documents: [care.md]
    answers:
      hours:
        examples: ["When are you open?", "Are you open on Friday?", Working hours, متى تفتحون؟, ما هي ساعات العمل؟]
        reply: {en: Every day from 8 to 22., ar: كل يوم من 8 إلى 22.}
      payment:
        examples: ["How can I pay?", "Do you take cards?", "Is cash OK?", ما هي طرق الدفع؟, هل تقبلون البطاقة؟]
        reply: {en: Cash or card at the door., ar: نقدًا أو بالبطاقة عند الباب.}
    tools:
      price:
        description: Give the price of cleaning a garment.
        examples: ["How much is a shirt?", "What does a suit cost?", Price for an abaya, كم سعر غسيل الثوب؟, بكم البدلة؟]
        input:
          properties:
            garment:
              enum: [shirt, suit, thobe, abaya, blanket]
              x-labels:
                shirt: {en: shirt, ar: قميص}
                suit: {en: suit, ar: بدلة}
                thobe: {en: thobe, ar: ثوب}
                abaya: {en: abaya, ar: [عباية, عباءة]}
                blanket: {en: [blanket, duvet], ar: بطانية}
          required: [garment]
        http: {path: /price}
      book_pickup:
        title: {en: Book a pickup, ar: طلب استلام}
        description: Send a driver to collect laundry.
        examples: [Book a pickup, Collect my laundry tomorrow at 6 pm, I have 2 bags for washing, أريد طلب استلام ملابس, تعالوا خذوا الغسيل بكرة]
        input:
          properties:
            service:
              enum: [wash, dry_clean, iron]
              x-title: {en: service, ar: الخدمة}
              x-labels:
                wash: {en: [wash, washing], ar: غسيل}
                dry_clean: {en: [dry cleaning, dry clean], ar: [تنظيف جاف, دراي كلين]}
                iron: {en: [ironing, iron, pressing], ar: [كوي, كي]}
            bags: {type: integer, minimum: 1, maximum: 10, x-title: {en: bags, ar: الأكياس}}
            date: {type: string, format: date, x-title: {en: day, ar: اليوم}}
            time: {type: string, format: time, x-title: {en: time, ar: الوقت}}
          required: [service, bags, date, time]
        http: {method: POST, path: /orders}
      my_orders:
        description: List the customer's orders and their status.
        examples: ["Where is my order?", "Are my clothes ready?", Show my orders, أين طلبي؟, هل الملابس جاهزة؟]
        http: {path: /orders}
      cancel_order:
        title: {en: Cancel an order, ar: إلغاء طلب}
        description: Cancel an order that has not been collected.
        examples: [Cancel my order, "Don't send the driver", Cancel the pickup, ألغ الطلب, لا أريد الاستلام]
        input: {properties: {order_id: {type: integer}}, required: [order_id]}
        depends:
          order_id: {tool: my_orders, where: {status: scheduled}, label: "{id}: {contents}, {pickup}"}
        http: {method: DELETE, path: "/orders/{order_id}"}
      report_damage:
        title: {en: Report a problem, ar: بلاغ عن مشكلة}
        description: Report a damaged or missing garment.
        examples: [My shirt came back torn, An item is missing, There is still a stain, القميص رجع ممزق, قطعة ناقصة من الطلب]
        input:
          properties:
            order_id: {type: integer}
            problem:
              enum: [damaged, missing, stained]
              x-title: {en: problem, ar: المشكلة}
              x-labels:
                damaged: {en: [damaged, torn, shrunk], ar: [تالف, ممزق, مقطوع]}
                missing: {en: [missing, lost], ar: [ناقص, مفقود]}
                stained: {en: [stained, stain], ar: [بقعة, متسخ]}
          required: [order_id, problem]
        depends:
          order_id: {tool: my_orders, where: {status: delivered}, label: "{id}: {contents}, {pickup}"}
        http: {method: POST, path: /claims}
      change_address:
        title: {en: Change the address, ar: تغيير العنوان}
        description: Change the customer's address.
        examples: [Change my address, I have moved, Deliver to another place, غير عنواني, انتقلت إلى بيت جديد]
        input: {properties: {address: {type: string, x-title: {en: address, ar: العنوان}}}, required: [address]}
        http: {method: PUT, path: /address}
      send_invoice:
        title: {en: E-mail the invoice, ar: إرسال الفاتورة}
        description: E-mail the month's invoice.
        examples: [Email me the invoice, I need a receipt, Send my bill by mail, أرسل الفاتورة على الإيميل, أحتاج إيصالا]
        input: {properties: {email: {type: string, format: email}}, required: [email]}
        http: {method: POST, path: /invoices}
