# The assistant of an apartment building, for its residents and its staff. backend.py serves the tools.
version: 1
timezone: Asia/Dubai

routing:
  fallback: building
  rules:
    # A ticket's number says where a message belongs, unless it is quoted on a bill.
    - {match: '\bR-\d+', unless: 'bill|invoice|فاتور', services: [repairs]}

roles:
  resident: [building, repairs, my_parcels, billing, read_notices]
  concierge: [building, parcels, read_notices]
  manager: [building, repairs, work_orders, parcels, billing, notices]

services:
  building:
    description: Opening hours of the shared rooms, and whom to call in an emergency.
    aliases: [info, المبنى]
    always_on: true
    base_url: &backend ${RESIDENCE_URL:-http://127.0.0.1:8400}
    tools:
      facility_hours:
        title: {en: Opening hours, ar: أوقات المرافق}
        description: Tell when the gym, the pool or the laundry is open.
        examples:
          - When does the gym open?
          - How late can I use the pool?
          - متى يفتح المسبح؟
          - ما أوقات المغسلة؟
        input:
          properties:
            facility:
              x-title: {en: facility, ar: المرفق}
              enum: [gym, pool, laundry]
              x-labels:
                gym: {en: [gym, fitness room], ar: [النادي, الجيم]}
                pool: {en: [pool], ar: [المسبح]}
                laundry: {en: [laundry], ar: [المغسلة]}
          required: [facility]
        http: {path: "/facilities/{facility}"}
        reply:
          en: "The {facility} is open from {opens} to {closes}."
          ar: "{facility}: من {opens} إلى {closes}."
      emergency_contact:
        title: {en: Emergency number, ar: رقم الطوارئ}
        description: Give the number to call in an emergency.
        examples:
          - Who do I call in an emergency?
          - What is the number for security?
          - ما رقم الطوارئ؟
        http: {path: /emergency}
        reply:
          en: "Call security on extension {extension}, at any hour."
          ar: "اتصل بالأمن على التحويلة {extension} في أي وقت."

  repairs:
    description: Report a fault in an apartment, and follow its repair.
    aliases: [maintenance, صيانة]
    stateful: true
    base_url: *backend
    tools:
      report_fault:
        title: {en: Request a repair, ar: طلب صيانة}
        description: Report something broken, and ask for a repair.
        keywords: [broken, leaking, خربان, عطل]
        examples:
          - My kitchen tap is leaking
          - The air conditioning stopped working
          - Please send an electrician
          - المكيف خربان
          - عندي تسريب ماء في الحمام
        input:
          properties:
            trade: &trade
              x-title: {en: kind of fault, ar: نوع العطل}
              enum: [plumbing, electrical, cooling]
              x-labels:
                plumbing: {en: [plumbing, plumber, tap, sink, toilet, leak], ar: [سباكة, سباك, تسريب, حنفية]}
                electrical: {en: [electrical, electrician, socket, light], ar: [كهرباء, كهربائي, لمبة]}
                cooling: {en: [cooling, air conditioning, AC], ar: [تكييف, مكيف]}
          required: [trade]
        bind: {resident: sender.id}
        http: {method: POST, path: /tickets}
        reply:
          en: "Your {trade} repair is ticket {id}."
          ar: "رقم بلاغك {id}."
      repair_status:
        title: {en: Check a repair, ar: متابعة بلاغ}
        description: Tell how far a repair ticket has got.
        examples:
          - What is the status of R-12?
          - Any news on my ticket R-7?
          - ما حالة البلاغ R-12؟
        input:
          properties:
            ticket: &ticket {type: string, x-title: {en: ticket, ar: رقم البلاغ}, pattern: "^R-[0-9]+$"}
          required: [ticket]
        bind: {resident: sender.id}
        http: {path: "/tickets/{ticket}"}
        reply:
          en: "{id} is {#open}still open{/open}{^open}done{/open}."
          ar: "البلاغ {id} {#open}ما زال مفتوحًا{/open}{^open}أُنجز{/open}."

  work_orders:
    description: The staff's queue of repairs.
    requires: [repairs]
    base_url: *backend
    tools:
      repair_queue:
        title: {en: List open repairs, ar: عرض الأعمال المفتوحة}
        description: List every open repair in the building.
        examples:
          - Show the repair queue
          - Which jobs are still outstanding?
          - اعرض قائمة الأعمال المفتوحة
        input:
          properties:
            trade: *trade
        http: {path: /tickets}
        reply:
          en: "{#tickets}{id}: {trade}, {resident}\n{/tickets}{^tickets}No repair is open.{/tickets}"
          ar: "{#tickets}{id}: {trade}، {resident}\n{/tickets}{^tickets}لا توجد أعمال مفتوحة.{/tickets}"
      close_ticket:
        title: {en: Close a ticket, ar: إغلاق بلاغ}
        description: Close a repair ticket once the work is finished.
        examples:
          - Close R-12
          - Mark R-7 as finished
          - أغلق البلاغ R-12
        input:
          properties:
            ticket: *ticket
          required: [ticket]
        http: {method: POST, path: "/tickets/{ticket}/close"}
        reply: {en: "{id} is closed.", ar: "أُغلق البلاغ {id}."}

  parcels:
    description: Deliveries that wait at the front desk.
    aliases: [front desk, طرود]
    base_url: *backend
    tools:
      my_parcels:
        title: {en: Check for parcels, ar: السؤال عن الطرود}
        description: Tell how many parcels wait for the resident.
        examples:
          - Has my package arrived?
          - Any parcels for me?
          - Is there a delivery waiting?
          - هل وصل طردي؟
        bind: {resident: sender.id}
        http: {path: /parcels}
        reply: {en: "Parcels waiting for you: {waiting}.", ar: "الطرود التي تنتظرك: {waiting}."}
      log_parcel:
        title: {en: Log a parcel, ar: تسجيل طرد}
        description: Record that a parcel came for an apartment.
        examples:
          - Log a parcel for A-101
          - A courier left a box for B-305
          - سجّل طردًا للشقة A-101
        input:
          properties:
            apartment: {type: string, x-title: {en: apartment, ar: الشقة}, pattern: "^[AB]-[0-9]{3}$"}
          required: [apartment]
        confirm: false
        http: {method: POST, path: /parcels}
        reply: {en: "Logged for {apartment}.", ar: "سُجّل للشقة {apartment}."}

  billing:
    description: Service charges, and what a resident owes.
    aliases: [charges, فواتير]
    base_url: *backend
    tools:
      balance:
        title: {en: Show the balance, ar: عرض المبلغ المستحق}
        description: Tell what the resident owes.
        examples:
          - How much do I owe?
          - What is my bill this month?
          - Show my balance
          - كم المبلغ المستحق علي؟
        bind: {resident: sender.id}
        http: {path: /balance}
        reply: {en: "You owe {amount} AED.", ar: "المستحق عليك {amount} درهم."}

  notices:
    description: The notice board, which every resident reads.
    aliases: [board, إعلانات]
    opt_in: true # Nobody should post to the whole building by accident.
    base_url: *backend
    tools:
      read_notices:
        title: {en: Read the notices, ar: قراءة الإعلانات}
        description: Read the planned outages on the notice board.
        examples:
          - What is new?
          - Show the notices
          - Are any outages planned?
          - ما آخر الإعلانات؟
        http: {path: /notices}
        reply:
          en: "{#notices}{date}: no {utility}.\n{/notices}{^notices}Nothing is planned.{/notices}"
          ar: "{#notices}{date}: انقطاع {utility}.\n{/notices}{^notices}لا توجد إعلانات.{/notices}"
      announce_outage:
        title: {en: Announce an outage, ar: إعلان انقطاع}
        description: Announce that the water or the power will be off on a date.
        examples:
          - Announce that the water is off on Monday
          - Post a power cut for Friday
          - أعلن عن قطع الماء يوم الأحد
        input:
          properties:
            utility:
              x-title: {en: supply, ar: الخدمة}
              enum: [water, power]
              x-labels:
                water: {en: [water], ar: [الماء, المياه]}
                power: {en: [power, electricity], ar: [الكهرباء]}
            date: {type: string, format: date}
          required: [utility, date]
        http: {method: POST, path: /notices}
        reply: {en: "Posted: no {utility} on {date}.", ar: "نُشر إعلان انقطاع {utility} في {date}."}
