# A pharmacy with deliveries and a vaccination room, with five examples a tool. Model-written.
version: 1
timezone: Asia/Dubai
handoff: {}
services:
  pharmacy:
    description: A pharmacy.
    base_url: http://127.0.0.1:9
    documents: [help.md]
    labels:
      status:
        packing: {en: being packed, ar: قيد التجهيز}
        on_the_way: {en: on its way, ar: في الطريق}
    answers:
      address:
        examples: ["Where is the pharmacy?", Send your location, "How do I get to you?", وين الصيدلية؟, ما هو عنوانكم؟]
        reply: {en: Next to Al Wahda Mall., ar: بجانب الوحدة مول.}
      hours:
        examples: ["Are you open now?", "When do you close?", Opening times, متى تسكرون؟, أوقات العمل]
        reply: {en: We never close., ar: نعمل على مدار الساعة.}
    tools:
      search:
        description: Tell whether a product is in stock, and its price.
        examples: ["Do you have aspirin?", "How much is vitamin C?", I'm looking for sunscreen, عندكم أسبرين؟, كم سعر فيتامين سي؟]
        input: {properties: {query: {type: string, x-title: {en: product, ar: المنتج}}}, required: [query]}
        http: {path: /products}
      prescriptions:
        description: List the customer's prescriptions.
        examples: [Show my prescriptions, "Which medicines am I on?", "How many refills are left?", وصفاتي, ما هي أدويتي؟]
        http: {path: /prescriptions}
      refill:
        title: {en: Refill a prescription, ar: إعادة صرف وصفة}
        description: Refill a prescription.
        examples: [Refill my prescription, I am running out of my tablets, Same medicine again please, أريد إعادة صرف الوصفة, خلص دوائي]
        input:
          properties:
            rx: {type: string, x-title: {en: medicine, ar: الدواء}}
            method:
              enum: [delivery, pickup]
              x-title: {en: way to get it, ar: طريقة الاستلام}
              x-labels: {delivery: {en: [delivery, deliver], ar: [توصيل]}, pickup: {en: [pickup, pick up, collect], ar: [استلام, أستلم]}}
          required: [rx, method]
        depends:
          rx: {tool: prescriptions, value: number, where: {valid: true}, label: {en: "{drug}", ar: "{drug_ar}"}}
        http: {method: POST, path: /refills}
      orders:
        description: List the customer's orders and where they are.
        examples: ["Where is my order?", Track my delivery, Show my orders, وين طلبي؟, متى يوصل الطلب؟]
        http: {path: /orders}
      cancel_order:
        title: {en: Cancel an order, ar: إلغاء طلب}
        description: Cancel an order.
        examples: [Cancel my order, I don't need it any more, Stop the delivery, الغي طلبي, ما أبغى الطلب]
        input: {properties: {order_id: {type: string}}, required: [order_id]}
        depends: {order_id: {tool: orders, where: {status: packing}, label: {en: "{id}: {contents}", ar: "{id}: {contents_ar}"}}}
        http: {method: DELETE, path: "/orders/{order_id}"}
      book_vaccine:
        title: {en: Book a vaccination, ar: حجز تطعيم}
        description: Book a vaccination.
        examples: [I want to get vaccinated, Book a flu shot on Monday at 5 pm, "Can I get a jab tomorrow?", أريد حجز تطعيم, موعد لقاح الإنفلونزا]
        input:
          properties:
            vaccine:
              enum: [flu, covid, hepatitis]
              x-title: {en: vaccine, ar: اللقاح}
              x-labels: {flu: {ar: [الإنفلونزا, انفلونزا]}, covid: {ar: [كورونا, كوفيد]}, hepatitis: {ar: [الكبد]}}
            date: {type: string, format: date}
            time: {type: string, format: time}
          required: [vaccine, date, time]
        http: {method: POST, path: /vaccinations}
      points:
        description: Show the customer's loyalty points.
        examples: ["How many points do I have?", Loyalty balance, My rewards, كم نقاطي؟, رصيد النقاط]
        http: {path: /points}
      change_phone:
        title: {en: Change your phone number, ar: تغيير رقم الهاتف}
        description: Change the customer's phone number.
        examples: [Update my number, I have a new mobile number, Change my phone to 0501112222, غير رقمي, حدث رقم الهاتف]
        input: {properties: {phone: {type: string}}, required: [phone]}
        http: {method: PUT, path: /phone}
