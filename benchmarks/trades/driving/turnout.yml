# A driving school whose free times depend on the instructor, with five examples a tool. Model-written.
version: 1
timezone: Asia/Amman
handoff: {}
services:
  school:
    description: A driving school.
    base_url: http://127.0.0.1:9
    documents: [terms.md]
    answers:
      address:
        examples: ["Where is the school?", "What's your address?", Send me the location, أين تقع المدرسة؟, وين مكانكم؟]
        reply: {en: We are on Gardens Street., ar: نحن في شارع الجاردنز.}
      prices:
        examples: ["How much is a lesson?", "What are your prices?", "What does it cost?", كم سعر الدرس؟, ما هي الأسعار؟]
        reply: {en: A lesson is 12 dinars., ar: الدرس بـ 12 دينارًا.}
    tools:
      instructors:
        description: List the instructors.
        examples: ["Who are your instructors?", "Do you have a female instructor?", List the teachers, من هم المدربون؟, عندكم مدربة؟]
        http: {path: /instructors}
      free_times:
        description: List an instructor's free times on a day.
        examples: ["When is Samer free tomorrow?", "Any free times on Monday?", Show available slots, ما هي الأوقات المتاحة غدا؟, متى المدرب فاضي؟]
        input:
          properties:
            instructor_id: {type: string, x-title: {en: instructor, ar: المدرب}}
            date: {type: string, format: date, x-title: {en: day, ar: اليوم}}
          required: [instructor_id, date]
        depends:
          instructor_id: &who {tool: instructors, label: {en: "{name}", ar: "{name_ar}"}}
        http: {path: /times}
      book_lesson:
        title: {en: Book a lesson, ar: حجز درس}
        description: Book a driving lesson.
        examples: [Book a lesson, I'd like a lesson with Samer tomorrow at 10, Schedule a driving class, احجز لي درس سواقة, أريد درسا يوم الأحد]
        input:
          properties:
            instructor_id: {type: string, x-title: {en: instructor, ar: المدرب}}
            date: {type: string, format: date, x-title: {en: day, ar: اليوم}}
            time: {type: string, format: time, x-title: {en: time, ar: الوقت}}
          required: [instructor_id, date, time]
        depends:
          instructor_id: *who
          time: {tool: free_times, value: time, label: "{time}"}
        http: {method: POST, path: /lessons}
      my_lessons:
        description: List the student's lessons.
        examples: [Show my lessons, "When is my next lesson?", "What have I booked?", ما هي دروسي؟, متى درسي القادم؟]
        http: {path: /lessons}
      cancel_lesson:
        title: {en: Cancel a lesson, ar: إلغاء درس}
        description: Cancel a lesson.
        examples: [Cancel my lesson, I can't make it on Monday, Call off the class, ألغ درسي, لن أستطيع الحضور]
        input: {properties: {lesson_id: {type: string}}, required: [lesson_id]}
        depends:
          lesson_id: &lesson {tool: my_lessons, where: {status: booked}, label: "{instructor}, {date} {time}"}
        http: {method: DELETE, path: "/lessons/{lesson_id}"}
      move_lesson:
        title: {en: Move a lesson, ar: تغيير موعد درس}
        description: Move a lesson to another day or time.
        examples: [Reschedule my lesson, Move my lesson to Sunday at 3, "Can I change the time of my class?", غير موعد درسي, أريد تأجيل الدرس]
        input:
          properties:
            lesson_id: {type: string}
            date: {type: string, format: date, x-title: {en: new day, ar: اليوم الجديد}}
            time: {type: string, format: time, x-title: {en: new time, ar: الوقت الجديد}}
          required: [lesson_id, date, time]
        depends: {lesson_id: *lesson}
        http: {method: PATCH, path: "/lessons/{lesson_id}"}
      balance:
        description: Show what the student owes.
        examples: ["How much do I owe?", Show my balance, "Do I have unpaid fees?", كم المبلغ المتبقي علي؟, ما هو رصيدي؟]
        http: {path: /balance}
      pay:
        title: {en: Pay, ar: دفع}
        description: Pay an amount from the saved card.
        examples: [Pay 20 dinars, I want to make a payment, Charge my card 50, ادفع 30 دينار, أريد تسديد دفعة]
        input: {properties: {amount: {type: number, exclusiveMinimum: 0, x-title: {en: amount, ar: المبلغ}}}, required: [amount]}
        http: {method: POST, path: /payments}
      change_phone:
        title: {en: Change the phone number, ar: تغيير رقم الهاتف}
        description: Change the student's phone number.
        examples: [Change my phone number, Update my mobile, I have a new number, غير رقم هاتفي, عندي رقم جديد]
        input: {properties: {phone: {type: string, x-title: {en: phone number, ar: رقم الهاتف}}}, required: [phone]}
        http: {method: PUT, path: /phone}
