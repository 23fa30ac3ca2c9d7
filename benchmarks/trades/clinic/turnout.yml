# A family clinic, with five examples a tool. Model-written.
version: 1
timezone: Asia/Riyadh
handoff: {}
services:
  clinic:
    description: A family clinic.
    base_url: http://127.0.0.1:9
    documents: [help]
    answers:
      location:
        examples: ["Where is the clinic?", "How do I find you?", Share the location please, وين العيادة؟, ممكن اللوكيشن]
        reply: {en: "King Fahd Road, building 40.", ar: طريق الملك فهد، مبنى ٤٠.}
    tools:
      list_doctors:
        description: List the doctors and their specialties.
        examples: ["Who are the doctors?", "Do you have a dermatologist?", Show me your specialists, من هم الأطباء؟, عندكم دكتور أطفال؟]
        http: {path: /doctors}
      list_slots:
        description: Show a doctor's free slots on a day.
        examples: ["When is the doctor free?", "Any openings on Sunday?", Show available times for tomorrow, متى الدكتور فاضي؟, المواعيد المتاحة يوم الأحد]
        input: {properties: {doctor_id: &doctor_id {type: string, x-title: {en: doctor, ar: الطبيب}}, date: {type: string, format: date}}, required: [doctor_id, date]}
        depends:
          doctor_id: &doctor {tool: list_doctors, label: {en: "{name} ({specialty})", ar: "{name_ar} ({specialty_ar})"}}
        http: {path: /slots}
      book_appointment:
        title: {en: Book an appointment, ar: حجز موعد}
        description: Book an appointment with a doctor.
        examples: [I need to see a doctor, Book me in for Sunday morning, "Can I get an appointment tomorrow?", أبغى أحجز موعد, عايز كشف بكرة]
        input: {properties: {doctor_id: *doctor_id, slot_id: {type: string, x-title: {en: time, ar: الوقت}}}, required: [doctor_id, slot_id]}
        depends:
          doctor_id: *doctor
          slot_id: &slot {tool: list_slots, label: "{starts}"}
        http: {method: POST, path: /appointments}
      my_appointments:
        description: List the patient's appointments.
        examples: [My appointments, "When am I booked?", Show my past visits, وش مواعيدي؟, متى موعدي الجاي؟]
        pages: {param: page, next: next_page}
        input: {properties: {page: {type: integer}}}
        http: {path: /appointments}
      reschedule_appointment:
        title: {en: Move an appointment, ar: تغيير موعد}
        description: Move an appointment to another slot.
        examples: [I need to reschedule, Move my appointment to Monday, "Can I come later instead?", أبغى أغير موعدي, ممكن تأجيل الموعد]
        input: {properties: {appointment_id: {type: string}, slot_id: {type: string, x-title: {en: new time, ar: الوقت الجديد}}}, required: [appointment_id, slot_id]}
        depends:
          appointment_id: &appointment {tool: my_appointments, where: {status: confirmed}, label: {en: "{doctor}, {starts}", ar: "{doctor_ar}، {starts}"}}
          slot_id: *slot
        http: {method: PATCH, path: "/appointments/{appointment_id}"}
      cancel_appointment:
        title: {en: Cancel an appointment, ar: إلغاء موعد}
        description: Cancel an appointment.
        examples: [Cancel my appointment, I won't be able to attend, Remove my booking, الغي موعدي, ما راح أقدر أحضر]
        input: {properties: {appointment_id: {type: string}}, required: [appointment_id]}
        depends: {appointment_id: *appointment}
        http: {method: DELETE, path: "/appointments/{appointment_id}"}
      test_results:
        description: Show the patient's lab results.
        examples: ["Are my results in?", Show my blood work, I want my lab report, طلعت نتائج التحليل؟, أبغى تقرير المختبر]
        http: {path: /results}
      sick_note:
        title: {en: Request a sick note, ar: طلب إجازة مرضية}
        description: Request a sick note for an employer.
        examples: [I need a sick note, Send a medical certificate for 2 days, Sick leave letter please, أحتاج سكليف, أبغى إجازة مرضية يومين]
        input:
          properties:
            days: {type: integer, x-title: {en: days, ar: الأيام}}
            email: {type: string, format: email}
          required: [days, email]
        http: {method: POST, path: /notes}
      update_insurance:
        title: {en: Update your insurance, ar: تحديث التأمين}
        description: Change the patient's insurer and policy number.
        examples: [Update my insurance, I switched to Bupa, My policy number changed, أبغى أحدث التأمين, غيرت شركة التأمين]
        input:
          properties:
            insurer: {enum: [bupa, tawuniya, medgulf], x-labels: {bupa: {ar: [بوبا]}, tawuniya: {ar: [التعاونية]}, medgulf: {ar: [ميدغلف]}}}
            policy_number: {type: string, pattern: "^[0-9]{8}$"}
          required: [insurer, policy_number]
        http: {method: PUT, path: /insurance}
