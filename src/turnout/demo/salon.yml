# The assistant of `turnout demo`, which adds `timezone`, `base_url` and the documents' folder when it starts.
version: 1

queue:
  mode: steer

# Nobody may be at Studio to take over, so after a minute the assistant goes on.
handoff: {timeout: 60}

services:
  booking:
    description: The salon's diary, price list and working hours.
    aliases: [salon, الصالون]
    stateful: true
    documents: [policies.md]
    answers:
      address:
        title: {en: Find the salon, ar: معرفة العنوان}
        examples:
          - Where is the salon?
          - What's your address?
          - How do I get to you?
          - Send me your location
          - أين يقع الصالون؟
          - وين مكانكم؟
          - ما هو العنوان؟
          - أرسل لي الموقع
        reply:
          en: We are at 14 Palm Street, next to the public library. You can park behind the building.
          ar: نحن في ١٤ شارع النخيل، بجوار المكتبة العامة. توجد مواقف خلف المبنى.
    tools:
      availability:
        title: {en: See free times, ar: عرض الأوقات الشاغرة}
        description: Show which appointment slots are still free on a day.
        keywords: [available, availability, free, slots, متاح, شاغر, فاضي]
        examples:
          - Is anything available on Thursday?
          - What slots do you have left today?
          - When could you fit me in on the 12th?
          - Are you fully booked on Sunday?
          - Check for openings this Wednesday
          - Which times do you have?
          - أي الأوقات شاغرة يوم الخميس؟
          - وش المواعيد المتاحة بكرة؟
          - عندكم مكان فاضي النهارده؟
          - شو في وقت فاضي يوم السبت؟
        input:
          type: object
          properties:
            date: &date
              type: string
              format: date
              x-title: {en: day, ar: اليوم}
              x-question: {en: "For which day?", ar: "في أي يوم؟"}
          required: [date]
        http: {method: GET, path: /availability}
        reply:
          en: "{#times.0}On {date} we are free at {times}.{/times.0}{^times}Sorry, nothing is free on {date}.{/times}"
          ar: "{#times.0}الأوقات الشاغرة يوم {date}: {times}.{/times.0}{^times}عذرًا، لا يوجد وقت شاغر يوم {date}.{/times}"

      book:
        title: {en: Book an appointment, ar: حجز موعد}
        description: Make a new appointment for a haircut, a massage or a consultation.
        keywords: {book: 2, reserve: 2, احجز: 2}
        examples:
          - I want to make an appointment
          - Can I come in for a trim on Friday at 4?
          - Reserve a massage for the 9th at 11 am
          - Sign me up for a consultation
          - I need my hair cut
          - Book a massage on Monday at 6 pm
          - Book me in an hour from now
          - A haircut tomorrow at noon, please
          - text: Book me a haircut under the name Lina
            arguments: {service: haircut, name: Lina}
          - أريد حجز موعد جديد
          - احجز لي حلاقة يوم الأحد الساعة ٤
          - ابي موعد مساج الخميس العصر
          - سجلني عندكم بكرة
          - text: عاوز احجز استشارة باسم كريم
            arguments: {service: consultation, name: كريم}
        input:
          type: object
          properties:
            service: &service
              type: string
              enum: [haircut, massage, consultation]
              x-title: {en: service, ar: الخدمة}
              x-labels:
                haircut: {en: [haircut, hair cut, trim], ar: [قص شعر, حلاقة, قصة شعر, قص الشعر]}
                massage: {en: [massage], ar: [مساج, تدليك]}
                consultation: {en: [consultation, advice], ar: [استشارة, كشف]}
            date: *date
            time: &time
              type: string
              pattern: "^([01][0-9]|2[0-3]):[0-5][0-9]$"
              description: When the visit starts, as HH:mm
              x-title: {en: time, ar: الساعة}
              x-question: {en: "At what time?", ar: "في أي ساعة؟"}
            name:
              type: string
              description: The name to put on the booking
              x-title: {en: name, ar: الاسم}
          required: [service, date, time]
        idempotent: true
        bind: &customer {customer: sender.id}
        http: {method: POST, path: /bookings}
        reply:
          en: "Your {service} is booked for {date} at {time}{#name}, under {name}{/name}. Your booking number is {id}."
          ar: "تم حجز {service} يوم {date} الساعة {time}{#name} باسم {name}{/name}. رقم حجزك {id}."

      reschedule:
        title: {en: Move a booking, ar: تغيير موعد}
        description: Change the day or the time of a booking that the customer already has.
        keywords: [reschedule, move, postpone, تأجيل, تغيير]
        examples:
          - Reschedule B-2040 for another day
          - Could we push my visit back to Friday?
          - Move my booking to 6 pm
          - I need a different time for my appointment
          - أريد تأجيل الحجز B-2040 إلى الاثنين
          - غير وقت حجزي للساعة ٦
          - ممكن تنقل موعدي ليوم ثاني؟
          - بدي أجّل الموعد لبكرا
        input:
          type: object
          properties:
            booking_id: &booking_id
              type: string
              pattern: "^B-[0-9]+$"
              x-title: {en: booking number, ar: رقم الحجز}
            date: *date
            time: *time
          required: [booking_id, date, time]
        depends: &own_booking
          booking_id:
            tool: my_bookings
            label:
              en: "{service} on {date} at {time} ({id})"
              ar: "{service} يوم {date} الساعة {time} ({id})"
        idempotent: true
        bind: *customer
        http: {method: PATCH, path: "/bookings/{booking_id}"}
        reply:
          en: "Your {service} ({id}) is now on {date} at {time}."
          ar: "تم نقل الحجز {id} ({service}) إلى يوم {date} الساعة {time}."

      cancel:
        title: {en: Cancel a booking, ar: إلغاء حجز}
        description: Call off a booking that the customer already has.
        keywords: {cancel: 2, إلغاء: 2, الغي: 2}
        examples:
          - Please cancel B-2040
          - Cancel my Friday appointment
          - I'm not coming, take me off the list
          - Delete my reservation
          - Sorry, I can't make it
          - أرجو إلغاء الحجز B-2040
          - الغي موعد الخميس
          - كنسل حجزي
          - مش هقدر أحضر، احذف الحجز
        input:
          type: object
          properties:
            booking_id: *booking_id
          required: [booking_id]
        depends: *own_booking
        idempotent: true
        bind: *customer
        http: {method: DELETE, path: "/bookings/{booking_id}"}
        reply:
          en: "Your {service} on {date} at {time} ({id}) is cancelled."
          ar: "تم إلغاء الحجز {id}: {service} يوم {date} الساعة {time}."

      my_bookings:
        title: {en: See your bookings, ar: عرض حجوزاتك}
        description: Show the appointments that this customer has made.
        examples:
          - List my bookings
          - What appointments do I have?
          - Remind me when I'm booked in
          - Do I have anything reserved?
          - أرني حجوزاتي
          - ما هي مواعيدي القادمة؟
          - عندي حجز عندكم؟
          - ذكرني بموعدي
          - وش مواعيدي؟
          - متى موعدي؟
        bind: *customer
        http: {method: GET, path: /bookings}
        reply:
          en: "{#bookings.0}You have booked:{/bookings.0}{#bookings}\n- {service} on {date} at {time} ({id}){/bookings}\
            {^bookings}You have no bookings.{/bookings}"
          ar: "{#bookings.0}حجوزاتك:{/bookings.0}{#bookings}\n- {service} يوم {date} الساعة {time} ({id}){/bookings}\
            {^bookings}ليس لديك أي حجز.{/bookings}"

      opening_hours:
        title: {en: See opening hours, ar: معرفة ساعات العمل}
        description: Give the salon's opening hours and closing time.
        examples:
          - What time do you open?
          - How late are you open?
          - Tell me your working hours
          - Are you closed on Fridays?
          - ما أوقات العمل؟
          - الساعة كم تسكرون؟
          - بتفتحوا إمتى؟
          - متى يبدأ الدوام؟
        http: {method: GET, path: /hours}
        reply:
          en: "We are open every day from {opens} to {closes}."
          ar: "نفتح كل يوم من {opens} إلى {closes}."

      prices:
        title: {en: See prices, ar: معرفة الأسعار}
        description: Give the price of one service, or of all of them.
        keywords: [price, cost, سعر, أسعار]
        examples:
          - What are your prices?
          - What does a massage cost?
          - How much do you charge for a trim?
          - ما هي الأسعار؟
          - كم تكلفة الاستشارة؟
          - بكم قص الشعر؟
          - قديش سعر التدليك؟
        input:
          type: object
          properties:
            service: *service
        http: {method: GET, path: /prices}
        reply:
          en: "{#prices}A {service} costs {riyals} riyals. {/prices}"
          ar: "{#prices}سعر {service}: {riyals} ريالًا. {/prices}"
