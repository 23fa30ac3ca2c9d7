# A hotel's guest services, in two services, with five examples a tool. Model-written.
version: 1
timezone: Asia/Qatar
handoff: {}
services:
  stays:
    description: Room reservations.
    base_url: http://127.0.0.1:9
    documents: [guide.md]
    answers:
      wifi:
        examples: ["What is the wifi password?", "How do I get online?", Internet access, ما كلمة سر الواي فاي؟, كيف أتصل بالإنترنت؟]
        reply: {en: The network is Pearl and needs no password., ar: الشبكة Pearl ولا تحتاج كلمة سر.}
    tools:
      reserve:
        title: {en: Reserve a room, ar: حجز غرفة}
        description: Reserve a room.
        examples: [I'd like to book a room, A suite from 3 to 5 May, Reserve a double for two adults, أريد حجز غرفة, احجز جناح من الأحد إلى الثلاثاء]
        input:
          properties:
            room_type:
              enum: [single, double, suite]
              x-title: {en: room, ar: الغرفة}
              x-labels: {single: {ar: [مفردة, سنجل]}, double: {ar: [مزدوجة, دبل]}, suite: {ar: [جناح, سويت]}}
            check_in: {type: string, format: date, x-title: {en: arrival, ar: الوصول}}
            check_out: &out {type: string, format: date, x-title: {en: departure, ar: المغادرة}}
          required: [room_type, check_in, check_out]
        http: {method: POST, path: /reservations}
      my_reservations:
        description: List the guest's reservations.
        examples: [Show my reservations, "Is my booking confirmed?", My upcoming stays, حجوزاتي, هل حجزي مؤكد؟]
        http: {path: /reservations}
      extend:
        title: {en: Change the departure day, ar: تمديد الإقامة}
        description: Change the day on which a stay ends.
        examples: [Extend my stay, I want to stay until Friday, Change my checkout date, مدد إقامتي, أريد البقاء حتى الجمعة]
        input: {properties: {reference: {type: string}, check_out: *out}, required: [reference, check_out]}
        depends:
          reference: {tool: my_reservations, value: reference, where: {status: [confirmed, in_house]}, label: "{reference}: {hotel}, {check_in}"}
        http: {method: PATCH, path: "/reservations/{reference}"}
      cancel_reservation:
        title: {en: Cancel a reservation, ar: إلغاء حجز}
        description: Cancel a reservation.
        examples: [Cancel my reservation, We are not coming any more, Please cancel the room, ألغ حجزي, أريد إلغاء الغرفة]
        input: {properties: {reference: {type: string}}, required: [reference]}
        depends:
          reference: {tool: my_reservations, value: reference, where: {status: confirmed}, label: "{reference}: {hotel}, {check_in}"}
        http: {method: DELETE, path: "/reservations/{reference}"}
      bill:
        description: Show the guest's bill so far.
        examples: [Show my bill, "How much do I owe?", "What are my charges?", كم فاتورتي؟, كشف الحساب]
        http: {path: /bill}
  rooms:
    description: Service to the guest's room.
    base_url: http://127.0.0.1:9
    tools:
      menu:
        description: Show the room service menu.
        examples: [Room service menu, "What can I eat?", "How much is the steak?", قائمة الطعام, ماذا عندكم للأكل؟]
        http: {path: /menu}
      order_food:
        title: {en: Order room service, ar: طلب طعام}
        description: Order food and drinks to the room.
        examples: [I want to order food, Send up a steak and two teas, Room service please, أريد طلب عشاء, أرسلوا لي شاي للغرفة]
        input:
          properties:
            lines:
              type: array
              x-title: {en: order, ar: الطلب}
              items: {type: object, properties: {code: {type: string}, qty: {type: integer}}, required: [code, qty]}
          required: [lines]
        depends:
          "lines[].code": {tool: menu, value: code, label: {en: "{title}", ar: "{title_ar}"}}
        http: {method: POST, path: /orders}
      wake_up:
        title: {en: Wake-up call, ar: خدمة الإيقاظ}
        description: Set a wake-up call.
        examples: [Wake me at 7, I need a wake-up call, Call my room in the morning, صحوني الساعة ٧, أريد خدمة الإيقاظ]
        input: {properties: {time: {type: string, format: time}}, required: [time]}
        http: {method: POST, path: /wake}
      housekeeping:
        title: {en: Ask housekeeping, ar: طلب من التدبير}
        description: Have things brought to the room.
        examples: [I need more towels, Bring an extra pillow, Send housekeeping, أحتاج مناشف, ممكن مخدة زيادة]
        input:
          properties:
            things:
              type: array
              x-title: {en: things, ar: الأغراض}
              items:
                enum: [towels, pillow, iron, toothbrush]
                x-labels: {towels: {ar: [مناشف, فوط]}, pillow: {ar: [مخدة, وسادة]}, iron: {ar: [مكواة]}, toothbrush: {ar: [فرشاة أسنان]}}
          required: [things]
        http: {method: POST, path: /housekeeping}
      report_fault:
        title: {en: Report a fault, ar: بلاغ عطل}
        description: Report something broken in the room.
        examples: [The TV is not working, Something is broken in my room, The sink is leaking, التلفزيون لا يعمل, عندي عطل في الغرفة]
        input: {properties: {problem: {type: string, x-title: {en: problem, ar: المشكلة}}}, required: [problem]}
        http: {method: POST, path: /faults}
