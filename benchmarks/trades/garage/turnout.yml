# A car workshop, whose bookings take a car, a branch and a free slot. Five examples a tool. Model-written.
version: 1
timezone: Asia/Riyadh
handoff: {}
services:
  garage:
    description: A car workshop.
    base_url: http://127.0.0.1:9
    documents: [terms.md]
    answers:
      hours:
        examples: ["What are your opening hours?", "Are you open on Friday?", "When do you close?", متى الدوام؟, تفتحون يوم الجمعة؟]
        reply: {en: "Saturday to Thursday, 8 to 8.", ar: من السبت إلى الخميس، من ٨ إلى ٨.}
      payment:
        examples: ["Can I pay by card?", "Do you take instalments?", Payment methods, تقبلون شبكة؟, عندكم تقسيط؟]
        reply: {en: "We take cash, cards and instalments.", ar: نقبل النقد والشبكة والتقسيط.}
    tools:
      my_cars:
        description: List the customer's cars.
        examples: [Show my cars, "Which vehicles do you have on file?", My registered cars, سياراتي, ما السيارات المسجلة؟]
        http: {path: /cars}
      free_slots:
        description: List the free slots on a day.
        examples: ["Any slots on Sunday?", "What times are available tomorrow?", "When are you free?", فيه مواعيد بكرة؟, الأوقات المتاحة يوم الأحد]
        input: {properties: {date: {type: string, format: date}}, required: [date]}
        http: {path: /slots}
      book_service:
        title: {en: Book a service, ar: حجز صيانة}
        description: Book a service for a car.
        examples: [I need to book a service, Oil change on Sunday please, "Can I bring the car in tomorrow?", أبغى أحجز صيانة, موعد تغيير زيت يوم الأحد]
        input:
          properties:
            car_id: {type: string, x-title: {en: car, ar: السيارة}}
            job: &job
              enum: [oil, brakes, tyres, ac]
              x-title: {en: job, ar: الخدمة}
              x-labels:
                oil: {en: [oil change, oil], ar: [تغيير زيت, زيت]}
                brakes: {en: [brakes, brake pads], ar: [فرامل, فحمات]}
                tyres: {en: [tyres, tires], ar: [كفرات, إطارات]}
                ac: {en: [air conditioning, AC], ar: [تكييف, مكيف]}
            slot_id: &slot_id {type: string, x-title: {en: time, ar: الوقت}}
          required: [car_id, job, slot_id]
        depends:
          car_id: &car {tool: my_cars, label: {en: "{make} {model}", ar: "{model_ar}"}}
          slot_id: &slot {tool: free_slots, label: "{date} {time}"}
        http: {method: POST, path: /bookings}
      my_bookings:
        description: List the customer's bookings.
        examples: ["When is my appointment?", Show my bookings, "Do I have anything booked?", متى موعدي؟, حجوزاتي]
        http: {path: /bookings}
      move_booking:
        title: {en: Move a booking, ar: تغيير موعد}
        description: Move a booking to another time.
        examples: [Reschedule my booking, Move it to Thursday, "Can I change my appointment?", أبغى أغير موعدي, أجل الموعد]
        input: {properties: {booking_id: {type: integer}, slot_id: *slot_id}, required: [booking_id, slot_id]}
        depends:
          booking_id: &booking {tool: my_bookings, label: "{car}, {job}, {date} {time}"}
          slot_id: *slot
        http: {method: PATCH, path: "/bookings/{booking_id}"}
      cancel_booking:
        title: {en: Cancel a booking, ar: إلغاء موعد}
        description: Cancel a booking.
        examples: [Cancel my booking, I don't need the appointment any more, Cancel the service, الغي الموعد, ما أبغى الحجز]
        input: {properties: {booking_id: {type: integer}}, required: [booking_id]}
        depends: {booking_id: *booking}
        http: {method: DELETE, path: "/bookings/{booking_id}"}
      repair_status:
        description: Tell how the repair of a car in the workshop is going.
        examples: ["Is my car ready?", "When can I collect it?", Repair status, سيارتي جاهزة؟, متى أستلم السيارة؟]
        http: {path: /status}
      price:
        description: Tell what a job costs.
        examples: ["How much is an oil change?", "What do brakes cost?", Price of tyres, كم سعر تغيير الزيت؟, بكم الفرامل؟]
        input: {properties: {job: *job}, required: [job]}
        http: {path: /prices}
      tow:
        title: {en: Send a tow truck, ar: طلب سطحة}
        description: Send a tow truck.
        examples: [I need a tow truck, My car broke down, "The car won't start, send help", أبغى سطحة, سيارتي تعطلت]
        input:
          properties:
            car_id: {type: string, x-title: {en: car, ar: السيارة}}
            location: {type: string, x-title: {en: location, ar: الموقع}}
          required: [car_id, location]
        depends: {car_id: *car}
        http: {method: POST, path: /tows}
