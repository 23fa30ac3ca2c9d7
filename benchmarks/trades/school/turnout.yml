# A school's office for parents, with five examples a tool. Model-written.
version: 1
timezone: Asia/Amman
handoff: {after_misses: 2}
services:
  school:
    description: A school's office for parents.
    base_url: http://127.0.0.1:9
    documents: [handbook.md]
    answers:
      day:
        examples: ["When does school start?", "What time do the children finish?", School hours, متى يبدأ الدوام؟, متى الانصراف؟]
        reply: {en: From 7:45 to 14:15., ar: من 7:45 إلى 14:15.}
    tools:
      children:
        description: List the parent's children.
        examples: [Show my children, "Who is registered under me?", My kids' classes, أولادي, من المسجل باسمي؟]
        http: {path: /children}
      grades:
        description: Show a child's grades.
        examples: [Show the grades, "How did my son do in the exams?", Report card please, علامات ابني, كيف نتائج الامتحانات؟]
        input: {properties: {student_id: &student_id {type: integer, x-title: {en: child, ar: الطالب}}}, required: [student_id]}
        depends: {student_id: &student {tool: children, label: {en: "{name}", ar: "{name_ar}"}}}
        http: {path: "/children/{student_id}/grades"}
      report_absence:
        title: {en: Report an absence, ar: إبلاغ عن غياب}
        description: Report that a child will be absent.
        examples: [My son will be absent tomorrow, Report an absence, She is sick and staying home today, ابني غايب بكرا, بدي أبلغ عن غياب]
        input:
          properties:
            student_id: *student_id
            date: &date {type: string, format: date}
            reason:
              enum: [illness, travel, appointment]
              x-title: {en: reason, ar: السبب}
              x-labels:
                illness: {en: [illness, sick, fever], ar: [مرض, مريض, حرارة]}
                travel: {en: [travel, trip], ar: [سفر, مسافر]}
                appointment: {en: [appointment, doctor, dentist], ar: [موعد, دكتور]}
          required: [student_id, date, reason]
        depends: {student_id: *student}
        http: {method: POST, path: /absences}
      early_pickup:
        title: {en: Early pickup, ar: استئذان مبكر}
        description: Ask to collect a child early today.
        examples: [I will pick my daughter up early, Early pickup at 11, He needs to leave at noon, بدي آخذ ابني بكير, استئذان الساعة ١١]
        input: {properties: {student_id: *student_id, time: {type: string, format: time}}, required: [student_id, time]}
        depends: {student_id: *student}
        http: {method: POST, path: /pickups}
      clubs:
        description: List the after-school clubs.
        examples: ["Which clubs are there?", After-school activities, "Is there a swimming club?", شو النوادي الموجودة؟, الأنشطة بعد الدوام]
        http: {path: /clubs}
      enrol:
        title: {en: Join a club, ar: التسجيل في ناد}
        description: Enrol a child in a club.
        examples: [Enrol my son in a club, Sign her up for swimming, He wants to join an activity, سجل ابني في النادي, بدي أسجل بنتي بالسباحة]
        input: {properties: {student_id: *student_id, club: {type: string, x-title: {en: club, ar: النادي}}}, required: [student_id, club]}
        depends:
          student_id: *student
          club: {tool: clubs, value: slug, where: {open: true}, label: {en: "{name}", ar: "{name_ar}"}}
        http: {method: POST, path: /enrolments}
      fees:
        description: List the fees that are due.
        examples: ["What do I owe?", Outstanding fees, "When is the next instalment?", كم الأقساط المتبقية؟, الرسوم المستحقة]
        http: {path: /fees}
      pay_fees:
        title: {en: Pay fees, ar: دفع رسوم}
        description: Pay one or more fees.
        examples: [Pay the fees, I want to pay the instalment, Settle the uniform fee, بدي أدفع القسط, سدد الرسوم]
        input: {properties: {fee_ids: {type: array, items: {type: string}, x-title: {en: fees, ar: الرسوم}}}, required: [fee_ids]}
        depends: {fee_ids: {tool: fees, label: {en: "{title}, JD {amount}", ar: "{title_ar}، {amount} دينار"}}}
        http: {method: POST, path: /payments}
      top_up_canteen:
        title: {en: Top up the canteen card, ar: شحن بطاقة المقصف}
        description: Add money to a child's canteen card.
        examples: [Top up the canteen card, Add 10 dinars for lunch, Put money on his card, اشحن بطاقة المقصف, ضيف ١٠ دنانير للمقصف]
        input: {properties: {student_id: *student_id, amount: {type: number}}, required: [student_id, amount]}
        depends: {student_id: *student}
        http: {method: POST, path: /canteen}
      where_is_bus:
        description: Tell where the school bus is.
        examples: ["Where is the bus?", The bus is late, "When will the bus arrive?", وين الباص؟, الباص تأخر]
        http: {path: /bus}
