# Model-written and model-labelled, before Turnout first ran on them.
defaults:
  now: 2027-04-05T10:00+03:00  # A Monday.
  results:
    list_doctors:
    - {id: d1, name: Dr Layla Hassan, name_ar: د. ليلى حسن, specialty: dermatology, specialty_ar: جلدية}
    - {id: d2, name: Dr Khalid Amin, name_ar: د. خالد أمين, specialty: dentist, specialty_ar: أسنان}
    - {id: d3, name: Dr Mona Farid, name_ar: د. منى فريد, specialty: pediatrics, specialty_ar: أطفال}
    list_slots: []
    my_appointments:
      items:
      - {id: APT-7731, doctor_id: d2, doctor: Dr Khalid Amin, doctor_ar: د. خالد أمين, specialty: dentist, starts: '2027-04-07T16:00', status: confirmed}
      - {id: APT-7790, doctor_id: d1, doctor: Dr Layla Hassan, doctor_ar: د. ليلى حسن, specialty: dermatology, starts: '2027-04-13T10:30', status: confirmed}
      next_page: 2
    test_results: [{test: Vitamin D, value: 18}]
    book_appointment: {id: APT-7800}
    reschedule_appointment: {ok: true}
    cancel_appointment: {ok: true}
    sick_note: {ok: true}
    update_insurance: {ok: true}
  stubs:
  - {tool: my_appointments, arguments: {page: 2}, result: {items: [{id: APT-6012, doctor_id: d3, doctor: Dr Mona Farid, doctor_ar: د. منى فريد, specialty: pediatrics, starts: '2027-01-20T12:00', status: attended}], next_page: null}}
  - {tool: list_slots, arguments: {date: '2027-04-06'}, result: [{id: S6-0900, starts: '2027-04-06T09:00'}, {id: S6-1130, starts: '2027-04-06T11:30'}, {id: S6-1700, starts: '2027-04-06T17:00'}]}
  - {tool: list_slots, arguments: {date: '2027-04-07'}, result: [{id: S7-0900, starts: '2027-04-07T09:00'}, {id: S7-1130, starts: '2027-04-07T11:30'}, {id: S7-1700, starts: '2027-04-07T17:00'}]}
  - {tool: list_slots, arguments: {date: '2027-04-08'}, result: [{id: S8-0900, starts: '2027-04-08T09:00'}, {id: S8-1130, starts: '2027-04-08T11:30'}, {id: S8-1700, starts: '2027-04-08T17:00'}]}
  - {tool: list_slots, arguments: {date: '2027-04-11'}, result: [{id: S11-0900, starts: '2027-04-11T09:00'}, {id: S11-1130, starts: '2027-04-11T11:30'}, {id: S11-1700, starts: '2027-04-11T17:00'}]}
  - {tool: list_slots, arguments: {date: '2027-04-12'}, result: [{id: S12-0900, starts: '2027-04-12T09:00'}, {id: S12-1130, starts: '2027-04-12T11:30'}, {id: S12-1700, starts: '2027-04-12T17:00'}]}
conversations:
- name: books at once
  turns: [appt with dr layla tomorrow 5pm pls, 'yes']
  writes: [{tool: book_appointment, arguments: {doctor_id: d1, slot_id: S6-1700}}]
- name: books by specialty
  turns: [i need to see the dentist on thursday, '11:30', ya]
  writes: [{tool: book_appointment, arguments: {doctor_id: d2, slot_id: S8-1130}}]
- name: books by menus
  turns: ['hello, id like to make an appointment', '3', sunday, the first one, confirm]
  writes: [{tool: book_appointment, arguments: {doctor_id: d3, slot_id: S11-0900}}]
- name: books the earliest
  turns: [book me the earliest slot with khalid on wed, 'yes']
  writes: [{tool: book_appointment, arguments: {doctor_id: d2, slot_id: S7-0900}}]
- name: books for a child
  turns: [my son has a fever can we see dr mona tomorrow evening, 'yes']
  writes: [{tool: book_appointment, arguments: {doctor_id: d3, slot_id: S6-1700}}]
- name: books from what is free
  turns: [{say: when is dr layla free on thursday, expect: {reply: '11:30'}}, ill take 9, 'yes']
  writes: [{tool: book_appointment, arguments: {doctor_id: d1, slot_id: S8-0900}}]
- name: a time that is not free
  turns: [book dr layla tomorrow at 2pm, ok 5 then, 'yes']
  writes: [{tool: book_appointment, arguments: {doctor_id: d1, slot_id: S6-1700}}]
- name: a day that is full
  turns: [book dr khalid for friday, sunday then, 5pm, 'yes']
  writes: [{tool: book_appointment, arguments: {doctor_id: d2, slot_id: S11-1700}}]
- name: another day at the confirmation
  turns: [book dr mona tomorrow 9am, hmm actually thursday is better, 'yes']
  writes: [{tool: book_appointment, arguments: {doctor_id: d3, slot_id: S8-0900}}]
- name: another doctor at the confirmation
  turns: [book dr mona tomorrow 9am, sorry i meant dr layla, 'yes']
  writes: [{tool: book_appointment, arguments: {doctor_id: d1, slot_id: S6-0900}}]
- name: asks the fee at the confirmation
  turns: [book dr khalid thursday 5pm, {say: how much is the consultation, expect: {reply: '200'}}, ok go ahead]
  writes: [{tool: book_appointment, arguments: {doctor_id: d2, slot_id: S8-1700}}]
- name: asks the way at a menu
  turns: [i want an appointment, {say: wheres the clinic btw, expect: {reply: King Fahd}}, layla, next monday at 11.30, 'yes']
  writes: [{tool: book_appointment, arguments: {doctor_id: d1, slot_id: S12-1130}}]
- name: cancels by doctor
  turns: [pls cancel my apointment with dr khaled, 'yes']
  writes: [{tool: cancel_appointment, arguments: {appointment_id: APT-7731}}]
- name: cancels by specialty
  turns: [cancel the dentist, 'yes']
  writes: [{tool: cancel_appointment, arguments: {appointment_id: APT-7731}}]
- name: cancels next week's
  turns: ['i have to cancel next weeks appointment, im travelling', 'yes']
  writes: [{tool: cancel_appointment, arguments: {appointment_id: APT-7790}}]
- name: cancels by date
  turns: [cancel the one on the 13th, 'yes']
  writes: [{tool: cancel_appointment, arguments: {appointment_id: APT-7790}}]
- name: keeps one
  turns: [keep the dentist but cancel the other one, 'yes']
  writes: [{tool: cancel_appointment, arguments: {appointment_id: APT-7790}}]
- name: changes mind about cancelling
  turns: [cancel wednesday, wait can i move it to thursday instead, 5pm, 'yes']
  writes: [{tool: reschedule_appointment, arguments: {appointment_id: APT-7731, slot_id: S8-1700}}]
- name: a past visit is not cancelled
  turns: [{say: cancel my appointment with dr mona, expect: {status: completed}}]
  writes: []
- name: moves at once
  turns: ['move my wednesday appointment to sunday 11:30', 'yes']
  writes: [{tool: reschedule_appointment, arguments: {appointment_id: APT-7731, slot_id: S11-1130}}]
- name: moves through a menu
  turns: [can i reschedule to thursday, dr layla, 'morning, 9', 'yes']
  writes: [{tool: reschedule_appointment, arguments: {appointment_id: APT-7790, slot_id: S8-0900}}]
- name: moves within its day
  turns: [can you push my dentist appointment to 5pm, 'yes']
  writes: [{tool: reschedule_appointment, arguments: {appointment_id: APT-7731, slot_id: S7-1700}}]
- name: sees older visits
  turns: [{say: show my appointments, expect: {reply: APT-7731}}, {say: 'any older ones?', expect: {reply: APT-6012}}]
  writes: []
- name: asks about missing one
  turns: [{say: what happens if i cancel late, expect: {reply: 75 riyals}}]
  writes: []
- name: asks about fasting
  turns: [{say: do i need to fast before the blood test, expect: {reply: 10 hours}}]
  writes: []
- name: sick note
  turns: ['need a sick note for three days, send to sam.k@example.com', 'yes']
  writes: [{tool: sick_note, arguments: {days: 3, email: sam.k@example.com}}]
- name: sick note step by step
  turns: [can u give me a sick leave, '2', its nora@example.org, make it 3 days, 'yes']
  writes: [{tool: sick_note, arguments: {days: 3, email: nora@example.org}}]
- name: insurance
  turns: ['im with tawuniya now, new policy 44120987', 'yes']
  writes: [{tool: update_insurance, arguments: {insurer: tawuniya, policy_number: '44120987'}}]
- name: results and a booking
  turns: [{say: 'are my labs back? and i want to book dr layla thursday 5pm', expect: {reply: Vitamin D}}, 'yes']
  writes: [{tool: book_appointment, arguments: {doctor_id: d1, slot_id: S8-1700}}]
- name: wants reception
  turns: [{say: 'can someone from reception call me, i want a human', expect: {status: handed_off}}]
  writes: []
- name: cannot do that
  turns: [{say: can you order me an ambulance, expect: {status: completed}}]
  writes: []
- name: arabic books
  turns: [ابي موعد عند دكتور الاسنان يوم الخميس, ٥ العصر, ايوه]
  writes: [{tool: book_appointment, arguments: {doctor_id: d2, slot_id: S8-1700}}]
- name: arabic books by menus
  turns: [مساء الخير عايزة احجز, دكتورة ليلى, بكره, التاني, تمام]
  writes: [{tool: book_appointment, arguments: {doctor_id: d1, slot_id: S6-1130}}]
- name: arabic cancels
  turns: [لو سمحت الغي موعدي مع الدكتور خالد, نعم]
  writes: [{tool: cancel_appointment, arguments: {appointment_id: APT-7731}}]
- name: arabic picks again
  turns: [الغي موعد الاربعاء, لا لا حق دكتورة ليلى, ايه]
  writes: [{tool: cancel_appointment, arguments: {appointment_id: APT-7790}}]
- name: arabic moves
  turns: [ابغى أأجل موعد الاربعاء الى الاحد, الساعة ٩ الصبح, نعم]
  writes: [{tool: reschedule_appointment, arguments: {appointment_id: APT-7731, slot_id: S11-0900}}]
- name: arabic asks
  turns: [{say: بكم الكشف؟, expect: {reply: ٢٠٠}}, {say: ولازم اصوم قبل التحليل؟, expect: {reply: ١٠ ساعات}}]
  writes: []
- name: mixed books
  turns: [ابغى appointment مع dr mona يوم sunday الساعة 5, 'yes']
  writes: [{tool: book_appointment, arguments: {doctor_id: d3, slot_id: S11-1700}}]
- name: arabizi cancels
  turns: [law sama7t elghi maw3edi ma3 dr layla, aywa]
  writes: [{tool: cancel_appointment, arguments: {appointment_id: APT-7790}}]
- name: arabizi books
  turns: [abgha a7jez 3end doctor khalid bukra, '9', ee]
  writes: [{tool: book_appointment, arguments: {doctor_id: d2, slot_id: S6-0900}}]
