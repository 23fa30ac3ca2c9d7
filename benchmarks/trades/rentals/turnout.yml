# A landlord's desk for tenants, with five examples a tool. Model-written.
version: 1
timezone: Asia/Bahrain
handoff: {after_misses: 2}
services:
  building:
    description: A landlord's desk for tenants.
    base_url: http://127.0.0.1:9
    documents: [rules.md]
    answers:
      office:
        examples: ["Where is the management office?", "When is the office open?", Office hours, وين مكتب الإدارة؟, متى دوام المكتب؟]
        reply: {en: "Ground floor, 9 to 5.", ar: الطابق الأرضي، من ٩ إلى ٥.}
    tools:
      dues:
        description: List what the tenant has to pay.
        examples: ["How much do I owe?", "When is the rent due?", Show my invoices, كم علي؟, متى موعد الإيجار؟]
        http: {path: /dues}
      pay:
        title: {en: Pay, ar: دفع}
        description: Pay a due with the saved card.
        examples: [Pay my rent, Settle the invoice, I want to make a payment, أبي أدفع الإيجار, سدد الفاتورة]
        input: {properties: {due_id: {type: integer, x-title: {en: invoice, ar: الفاتورة}}}, required: [due_id]}
        depends: {due_id: {tool: dues, items: data, where: {paid: false}, label: {en: "{what}, BD {amount}", ar: "{what_ar}، {amount} دينار"}}}
        http: {method: POST, path: /payments}
      request_repair:
        title: {en: Request a repair, ar: طلب صيانة}
        description: Request a repair in the flat.
        examples: [I need a plumber, The lights are not working, Send maintenance on Monday, أحتاج صيانة, المكيف لا يعمل]
        input:
          properties:
            trade:
              enum: [plumbing, electrical, ac, pests]
              x-title: {en: kind of repair, ar: نوع الصيانة}
              x-labels:
                plumbing: {en: [plumbing, plumber, leak, tap, toilet], ar: [سباكة, سباك, تسريب, حنفية]}
                electrical: {en: [electrical, electrician, lights, socket], ar: [كهرباء, كهربائي]}
                ac: {en: [air conditioning, AC], ar: [تكييف, مكيف]}
                pests: {en: [pest control, cockroaches, ants], ar: [حشرات, صراصير]}
            date: &date {type: string, format: date}
          required: [trade, date]
        http: {method: POST, path: /repairs}
      repairs:
        description: List the tenant's repair requests.
        examples: ["What happened to my request?", "When is the technician coming?", My maintenance requests, وش صار على طلبي؟, متى يجي الفني؟]
        http: {path: /repairs}
      move_repair:
        title: {en: Move a repair visit, ar: تغيير موعد الصيانة}
        description: Move a repair visit to another day.
        examples: [Reschedule the repair, "Can the technician come another day?", Move the visit to Sunday, غير موعد الصيانة, أجل زيارة الفني]
        input: {properties: {repair_id: {type: string}, date: *date}, required: [repair_id, date]}
        depends: &repair {repair_id: {tool: repairs, where: {status: scheduled}, label: "{trade}, {date}"}}
        http: {method: PATCH, path: "/repairs/{repair_id}"}
      cancel_repair:
        title: {en: Cancel a repair, ar: إلغاء الصيانة}
        description: Cancel a repair request.
        examples: [Cancel the repair, "It is fixed, no need to come", Call off the technician, الغي طلب الصيانة, ما عاد أحتاج الفني]
        input: {properties: {repair_id: {type: string}}, required: [repair_id]}
        depends: *repair
        http: {method: DELETE, path: "/repairs/{repair_id}"}
      facilities:
        description: List the shared facilities.
        examples: ["Which facilities are there?", "What can I book in the building?", List the amenities, ما المرافق المتوفرة؟, مرافق المبنى]
        http: {path: /facilities}
      book_facility:
        title: {en: Book a facility, ar: حجز مرفق}
        description: Book a shared facility.
        examples: [Book the cinema room, Reserve a facility for Friday at 6, I want to use the sauna tomorrow, احجز غرفة السينما, أبي أحجز مرفق]
        input:
          properties:
            facility_id: {type: integer, x-title: {en: facility, ar: المرفق}}
            date: *date
            time: {type: string, format: time}
          required: [facility_id, date, time]
        depends: {facility_id: {tool: facilities, label: {en: "{name}", ar: "{name_ar}"}}}
        http: {method: POST, path: /bookings}
      add_visitor:
        title: {en: Register a visitor, ar: تسجيل زائر}
        description: Register a visitor with the gate.
        examples: [I have a visitor coming, Let Ali Hassan in tomorrow, Register a guest, عندي زائر, سجل ضيف يوم الجمعة]
        input: {properties: {name: {type: string, x-title: {en: visitor's name, ar: اسم الزائر}}, date: *date}, required: [name, date]}
        http: {method: POST, path: /visitors}
