# A veterinary practice, with five examples a tool. Model-written.
version: 1
timezone: Asia/Riyadh
handoff: {}
services:
  vet:
    description: A veterinary practice.
    base_url: http://127.0.0.1:9
    documents: [help/*.md]
    labels:
      status:
        booked: {en: booked, ar: محجوز}
        done: {en: finished, ar: منتهي}
        ready: {en: ready, ar: جاهزة}
        waiting: {en: not ready yet, ar: لم تجهز بعد}
    answers:
      address:
        examples: ["Where is the practice?", "What's your address?", Send me the location, وين موقعكم؟, ما هو عنوان العيادة؟]
        reply: {en: We are at 12 Olaya Street., ar: نحن في ١٢ شارع العليا.}
      hours:
        examples: ["When are you open?", "What time do you close?", "Do you work on Fridays?", متى تفتحون؟, ما هي أوقات الدوام؟]
        reply: {en: Every day from 9 to 9., ar: كل يوم من ٩ إلى ٩.}
    tools:
      vets:
        description: List the practice's vets.
        examples: ["Which vets do you have?", "Who are your doctors?", List the vets, مين الدكاترة عندكم؟, أسماء الأطباء]
        http: {path: /vets}
      free_times:
        description: Show the free times on a day.
        examples: ["What times are free on Monday?", "Any slots tomorrow?", "When are you available?", ما المواعيد المتاحة يوم الأحد؟, فيه وقت فاضي بكرة؟]
        input: {properties: {date: &date {type: string, format: date}}, required: [date]}
        http: {path: /slots}
      book:
        title: {en: Book a visit, ar: حجز زيارة}
        description: Book a visit with a vet.
        examples: [I want to book an appointment, Book a checkup on Monday at 4 pm, "Can I bring my cat in tomorrow?", أريد حجز موعد, احجز لي تطعيم يوم الأحد]
        input:
          properties:
            vet_id: {type: integer, x-title: {en: vet, ar: الطبيب}}
            kind: &kind
              enum: [checkup, vaccination, grooming]
              x-title: {en: kind of visit, ar: نوع الزيارة}
              x-labels:
                checkup: {en: [checkup, check-up], ar: [كشف, فحص]}
                vaccination: {en: [vaccination, vaccine, shots], ar: [تطعيم]}
                grooming: {en: [grooming], ar: [حلاقة, تنظيف]}
            date: *date
            time: &time {type: string, pattern: "^[0-2][0-9]:[0-5][0-9]$"}
          required: [vet_id, kind, date, time]
        depends:
          vet_id: {tool: vets, label: {en: "{name}", ar: "{name_ar}"}}
        http: {method: POST, path: /visits}
      my_visits:
        description: List the customer's appointments.
        examples: [Show my appointments, "When is my next visit?", "What have I booked?", ما هي مواعيدي؟, متى موعدي؟]
        http: {path: /visits}
      move:
        title: {en: Move a visit, ar: تغيير موعد}
        description: Move an appointment to another day or time.
        examples: [Reschedule my appointment, Move my visit to Friday, "Can we do another day instead?", أريد تغيير موعدي, أجل الموعد إلى الخميس]
        input: {properties: {visit_id: {type: string}, date: *date, time: *time}, required: [visit_id, date, time]}
        depends: &visit
          visit_id:
            tool: my_visits
            where: {status: booked}
            label: {en: "{kind} for {pet}, {date} {time}", ar: "{kind} {pet}، {date} {time}"}
        http: {method: PATCH, path: "/visits/{visit_id}"}
      cancel:
        title: {en: Cancel a visit, ar: إلغاء موعد}
        description: Cancel an appointment.
        examples: [Cancel my appointment, "I can't come on Monday", Please call off the visit, ألغي موعدي, أريد إلغاء الحجز]
        input: {properties: {visit_id: {type: string}}, required: [visit_id]}
        depends: *visit
        http: {method: DELETE, path: "/visits/{visit_id}"}
      prescriptions:
        description: List the pets' prescriptions.
        examples: [Show my prescriptions, "What medicines is my pet on?", List the medication, ما هي الأدوية الموصوفة؟, اعرض الوصفات]
        http: {path: /prescriptions}
      refill:
        title: {en: Refill medicines, ar: إعادة صرف دواء}
        description: Refill one or more prescriptions.
        examples: [I need a refill, Renew the prescription, "We ran out of the tablets", أريد إعادة صرف الدواء, جدد الوصفة]
        input: {properties: {ids: {type: array, items: {type: string}, x-title: {en: medicines, ar: الأدوية}}}, required: [ids]}
        depends:
          ids: {tool: prescriptions, label: {en: "{drug}", ar: "{drug_ar}"}}
        http: {method: POST, path: /refills}
      lab_results:
        description: Show whether lab results are ready.
        examples: ["Are the test results ready?", "Any news on the blood test?", Show the lab results, هل طلعت نتيجة التحليل؟, نتائج التحاليل]
        http: {path: /labs}
      prices:
        description: Tell what a visit costs.
        examples: ["How much is a checkup?", "What are your prices?", "What does grooming cost?", كم سعر التطعيم؟, ما هي الأسعار؟]
        input: {properties: {kind: *kind}}
        http: {path: /prices}
      change_phone:
        title: {en: Change your phone number, ar: تغيير رقم الجوال}
        description: Change the customer's phone number.
        examples: [Update my phone number, I have a new number, Change my mobile to 0501112222, غير رقم جوالي, عندي رقم جديد]
        input: {properties: {phone: {type: string}}, required: [phone]}
        http: {method: PUT, path: /phone}
