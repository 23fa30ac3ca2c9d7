# A gym with classes and memberships, with five examples a tool. Model-written.
version: 1
timezone: Asia/Kuwait
handoff: {}
services:
  gym:
    description: A gym.
    base_url: http://127.0.0.1:9
    documents: [rules.md]
    answers:
      hours:
        examples: ["When are you open?", "What time does the gym close?", Opening hours, متى تفتحون؟, أوقات الدوام]
        reply: {en: From 5 am to midnight., ar: من الخامسة فجرًا إلى منتصف الليل.}
      parking:
        examples: ["Is there parking?", "Where can I park?", "Do I pay for the car park?", هل يوجد مواقف؟, وين أوقف سيارتي؟]
        reply: {en: Parking is free in the basement., ar: المواقف مجانية في السرداب.}
    tools:
      timetable:
        description: List this week's classes.
        examples: ["What classes are on?", Show the timetable, "When is pilates?", جدول الحصص, ما هي الكلاسات المتاحة؟]
        http: {path: /classes}
      join_class:
        title: {en: Join a class, ar: حجز حصة}
        description: Reserve a place in a class.
        examples: [Book a class, Sign me up for pilates, I want to join Monday's class, احجز لي حصة, سجلني في كلاس البيلاتس]
        input: {properties: {class_id: {type: integer, x-title: {en: class, ar: الحصة}}}, required: [class_id]}
        depends:
          class_id: {tool: timetable, where: {full: false}, label: {en: "{name}, {starts_at}", ar: "{name_ar}، {starts_at}"}}
        http: {method: POST, path: /bookings}
      my_bookings:
        description: List the member's class bookings.
        examples: [Show my bookings, "Which classes am I in?", "What did I sign up for?", حجوزاتي, ما هي حصصي؟]
        http: {path: /bookings}
      leave_class:
        title: {en: Cancel a class booking, ar: إلغاء حجز حصة}
        description: Cancel a class booking.
        examples: [Cancel my class, Take me off the list, "I won't make it to pilates", ألغ حجز الحصة, لن أحضر الكلاس]
        input: {properties: {booking_id: {type: string}}, required: [booking_id]}
        depends:
          booking_id: {tool: my_bookings, label: {en: "{name}, {starts_at}", ar: "{name_ar}، {starts_at}"}}
        http: {method: DELETE, path: "/bookings/{booking_id}"}
      membership:
        description: Show the member's plan and when it ends.
        examples: ["When does my membership end?", "Which plan am I on?", My subscription details, متى ينتهي اشتراكي؟, تفاصيل العضوية]
        http: {path: /membership}
      renew:
        title: {en: Renew the membership, ar: تجديد الاشتراك}
        description: Renew the membership.
        examples: [Renew my membership, Extend my subscription, I want another year, جدد اشتراكي, أريد تجديد العضوية]
        input:
          properties:
            plan:
              enum: [monthly, quarterly, yearly]
              x-title: {en: plan, ar: الباقة}
              x-labels:
                monthly: {en: [monthly, one month], ar: [شهري, شهر]}
                quarterly: {en: [quarterly, 3 months], ar: [ربع سنوي, ثلاث شهور]}
                yearly: {en: [yearly, annual, year], ar: [سنوي, سنة]}
          required: [plan]
        http: {method: POST, path: /membership/renew}
      freeze:
        title: {en: Freeze the membership, ar: تجميد الاشتراك}
        description: Pause the membership for some weeks.
        examples: [Freeze my membership, Pause my subscription for 2 weeks, Put my account on hold, جمد اشتراكي, أريد إيقاف الاشتراك مؤقتا]
        input:
          properties:
            start: {type: string, format: date, x-title: {en: first day, ar: تاريخ البداية}}
            weeks: {type: integer, minimum: 1, maximum: 8, x-title: {en: weeks, ar: الأسابيع}}
          required: [start, weeks]
        http: {method: POST, path: /membership/freeze}
      guest_pass:
        title: {en: Guest pass, ar: دعوة ضيف}
        description: Issue a day pass for a guest.
        examples: [I want to bring a friend, Guest pass for Ali tomorrow, Invite a guest, أريد دعوة صديق, تصريح ضيف ليوم الأحد]
        input:
          properties:
            guest_name: {type: string, x-title: {en: guest's name, ar: اسم الضيف}}
            date: {type: string, format: date}
          required: [guest_name, date]
        http: {method: POST, path: /guests}
      lost_item:
        title: {en: Report a lost item, ar: بلاغ مفقودات}
        description: Report something that was lost at the gym.
        examples: [I lost something, I left my bag in the locker room, Report a lost item, نسيت غرض في النادي, ضاعت ساعتي عندكم]
        input: {properties: {item: {type: string, x-question: {en: "What did you lose?", ar: "ماذا فقدت؟"}}}, required: [item]}
        http: {method: POST, path: /lost}
