# A parcel courier, with five examples a tool. Tracking numbers are typed, and have no lookup. Model-written.
version: 1
timezone: Asia/Dubai
handoff: {after_misses: 2}
routing:
  no_tool: [I want a job as a driver, "Can you move my furniture?"]
services:
  courier:
    description: A parcel courier.
    base_url: http://127.0.0.1:9
    labels:
      state:
        in_transit: {en: on its way, ar: في الطريق}
    answers:
      banned:
        examples: ["What can't I send?", "Can I ship batteries?", "Are liquids allowed?", ما هي المواد الممنوعة؟, هل يمكن شحن العطور؟]
        reply: {en: "We do not carry liquids, batteries or cash.", ar: لا ننقل السوائل والبطاريات والنقود.}
      branches:
        examples: ["Where is your branch?", "Where can I drop off a parcel?", Nearest office, أين فرعكم؟, وين أقرب مكتب؟]
        reply: {en: Our branch is in Al Quoz., ar: فرعنا في القوز.}
    tools:
      track:
        description: Show where a shipment is.
        examples: ["Where is my parcel?", Track AE100200, "Has my shipment arrived?", أين شحنتي؟, تتبع الطرد]
        input: {properties: {tracking_number: &number {type: string, pattern: "^AE[0-9]{6}$", x-title: {en: tracking number, ar: رقم التتبع}}}, required: [tracking_number]}
        http: {path: "/shipments/{tracking_number}"}
      redeliver:
        title: {en: Change the delivery day, ar: تغيير يوم التوصيل}
        description: Change the day on which a shipment is delivered.
        examples: [Deliver it another day, "I won't be home, come on Monday", Reschedule my delivery, أجل التوصيل, وصلوها يوم الأحد]
        input:
          properties:
            tracking_number: *number
            date: &date {type: string, format: date}
            window: &window
              enum: [morning, afternoon, evening]
              x-title: {en: time of day, ar: الفترة}
              x-labels: {morning: {ar: [الصباح, الصبح]}, afternoon: {ar: [الظهر, العصر]}, evening: {ar: [المساء, الليل]}}
          required: [tracking_number, date, window]
        http: {method: PUT, path: "/shipments/{tracking_number}/delivery"}
      quote:
        description: Tell what it costs to send a parcel.
        examples: ["How much to send 2 kg to Riyadh?", Shipping rates, "What does a parcel to Cairo cost?", كم سعر الشحن للرياض؟, تكلفة إرسال طرد ٣ كيلو]
        input:
          properties:
            city:
              enum: [riyadh, cairo, amman, london]
              x-title: {en: city, ar: المدينة}
              x-labels: {riyadh: {ar: الرياض}, cairo: {ar: القاهرة}, amman: {ar: عمان}, london: {ar: لندن}}
            weight_kg: {type: number, x-title: {en: weight in kg, ar: الوزن بالكيلو}}
          required: [city, weight_kg]
        reply: {en: "It costs {price} dirhams.", ar: "التكلفة {price} درهم."}
        http: {path: /quote}
      addresses:
        description: List the customer's saved addresses.
        examples: [Show my addresses, "Which addresses do you have for me?", My saved places, عناويني, العناوين المحفوظة]
        http: {path: /addresses}
      request_pickup:
        title: {en: Book a pickup, ar: طلب استلام}
        description: Send a driver to collect parcels.
        examples: [I need a pickup, Collect 2 parcels tomorrow, Send a driver to get a box, أريد مندوب يستلم شحنة, تعالوا خذوا الطرد بكرة]
        input:
          properties:
            address_id: {type: integer, x-title: {en: address, ar: العنوان}}
            date: *date
            parcels: {type: integer, minimum: 1, x-title: {en: parcels, ar: الطرود}}
          required: [address_id, date, parcels]
        depends:
          address_id: {tool: addresses, label: {en: "{name}, {area}", ar: "{name_ar}"}}
        http: {method: POST, path: /pickups}
      my_pickups:
        description: List the customer's pickups.
        examples: [Show my pickups, "When is the driver coming to collect?", My pickup requests, طلبات الاستلام, متى يجي المندوب يستلم؟]
        http: {path: /pickups}
      cancel_pickup:
        title: {en: Cancel a pickup, ar: إلغاء الاستلام}
        description: Cancel a pickup.
        examples: [Cancel the pickup, Don't send the driver, I no longer need the collection, ألغ طلب الاستلام, لا ترسلوا المندوب]
        input: {properties: {pickup_id: {type: string}}, required: [pickup_id]}
        depends:
          pickup_id: {tool: my_pickups, items: results, where: {status: scheduled}, label: "{date}, {place}"}
        http: {method: DELETE, path: "/pickups/{pickup_id}"}
      claim:
        title: {en: File a claim, ar: تقديم مطالبة}
        description: Claim compensation for a damaged or lost shipment.
        examples: [My parcel arrived damaged, I want compensation, The shipment is lost, الشحنة وصلت تالفة, أريد تعويض]
        input:
          properties:
            tracking_number: *number
            amount: {type: number, x-title: {en: value in dirhams, ar: القيمة بالدرهم}}
          required: [tracking_number, amount]
        http: {method: POST, path: /claims}
      set_email:
        title: {en: Change your e-mail address, ar: تغيير البريد}
        description: Change the e-mail address for notifications.
        examples: [Change my email, Send updates to a@b.com, Update my e-mail address, غير إيميلي, تحديث البريد الإلكتروني]
        input: {properties: {email: {type: string, format: email}}, required: [email]}
        http: {method: PUT, path: /email}
