# A company's back office, with five examples a tool. Model-written.
version: 1
timezone: Asia/Amman
handoff: {after_misses: 3}
services:
  hr:
    description: Leave, pay and expenses.
    base_url: http://127.0.0.1:9
    documents: [help/handbook.md]
    tools:
      leave_balance:
        description: Tell how many days of leave are left.
        examples: ["How many days off do I have?", My leave balance, Remaining vacation, كم باقي إجازاتي؟, رصيد الإجازات]
        http: {path: /balance}
      request_leave:
        title: {en: Request leave, ar: طلب إجازة}
        description: Request leave between two dates.
        examples: [I want to take leave, Book vacation from Monday to Thursday, I need some days off, بدي إجازة, طلب إجازة من الأحد للثلاثاء]
        input:
          properties:
            start_date: {type: string, format: date, x-title: {en: first day, ar: من تاريخ}}
            end_date: {type: string, format: date, x-title: {en: last day, ar: إلى تاريخ}}
            kind: {enum: [annual, sick, unpaid], x-labels: {annual: {en: [annual, vacation], ar: [سنوية]}, sick: {en: [sick], ar: [مرضية]}, unpaid: {en: [unpaid], ar: [بدون راتب]}}}
          required: [start_date, end_date, kind]
        http: {method: POST, path: /leave}
      payslips:
        description: List the payslips.
        examples: [Show my payslips, "What was my salary?", My pay history, قسائم الراتب, كم كان راتبي؟]
        pages: {param: cursor, next: next}
        input: {properties: {cursor: {type: string}}}
        http: {path: /payslips}
      email_payslip:
        title: {en: E-mail a payslip, ar: إرسال قسيمة راتب}
        description: Send a payslip to the employee's e-mail.
        examples: [Email me my payslip, Send the salary slip, I need a copy of a payslip, ابعتلي قسيمة الراتب, بدي نسخة من كشف الراتب]
        input: {properties: {payslip_id: {type: string}}, required: [payslip_id]}
        depends: {payslip_id: {tool: payslips, items: data, label: "{paid_on}"}}
        http: {method: POST, path: "/payslips/{payslip_id}/email"}
      claims:
        description: List the expense claims that wait for this manager.
        examples: ["What is waiting for my approval?", Show pending expenses, List the claims, شو في مطالبات معلقة؟, اعرض المصاريف]
        http: {path: /claims}
      approve_claims:
        title: {en: Approve expenses, ar: اعتماد مصاريف}
        description: Approve expense claims.
        examples: [Approve the claim, Sign off these expenses, Accept the pending claims, اعتمد المطالبة, وافق على المصاريف]
        input: {properties: {claim_ids: {type: array, items: {type: integer}}}, required: [claim_ids]}
        depends: {claim_ids: &claim {tool: claims, label: "{employee}: {purpose}, JD {amount}"}}
        http: {method: POST, path: /claims/approve}
      reject_claim:
        title: {en: Reject an expense, ar: رفض مصروف}
        description: Reject an expense claim, with a reason.
        examples: [Reject the claim, Decline that expense, Send the claim back, ارفض المطالبة, رجع المصروف لصاحبه]
        input: {properties: {claim_id: {type: integer}, reason: {type: string}}, required: [claim_id, reason]}
        depends: {claim_id: *claim}
        http: {method: POST, path: "/claims/{claim_id}/reject"}
  facilities:
    description: Meeting rooms and IT.
    base_url: http://127.0.0.1:9
    tools:
      rooms:
        description: List the meeting rooms.
        examples: ["Which rooms are there?", List meeting rooms, "How big are the rooms?", شو القاعات الموجودة؟, اعرض غرف الاجتماعات]
        http: {path: /rooms}
      book_room:
        title: {en: Book a room, ar: حجز قاعة}
        description: Book a meeting room.
        examples: [Book a meeting room, I need a room tomorrow at 10, Reserve a room for an hour, احجز قاعة, بدي غرفة اجتماعات بكرا]
        input:
          properties:
            room_id: {type: integer, x-title: {en: room, ar: القاعة}}
            starts_at: {type: string, format: date-time, x-title: {en: start, ar: البداية}}
            minutes: {type: integer, description: How long in minutes, x-title: {en: minutes, ar: الدقائق}}
          required: [room_id, starts_at, minutes]
        depends: {room_id: {tool: rooms, label: "{name}"}}
        http: {method: POST, path: /room-bookings}
      reset_vpn:
        title: {en: Reset your VPN, ar: إعادة ضبط الشبكة}
        description: Reset the employee's VPN access.
        examples: [Reset my VPN, The VPN is not connecting, "I can't get on the network from home", الـ VPN مش شغال, اعمل ريست للشبكة]
        http: {method: POST, path: /vpn/reset}
