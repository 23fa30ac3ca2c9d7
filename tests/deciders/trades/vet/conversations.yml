# Model-written and model-labelled, before Turnout first ran on them.
- name: books in one go
  <<: &setting
    now: 2027-03-02T10:00+03:00
    results:
      vets: [{id: 1, name: Dr Huda Saleh, name_ar: د. هدى صالح}, {id: 2, name: Dr Omar Nasser, name_ar: د. عمر ناصر}]
      free_times: {times: ["10:00", "16:30", "18:00"]}
      my_visits:
      - {id: V-3088, pet: Luna, kind: checkup, vet: Dr Omar Nasser, date: "2027-02-11", time: "12:00", status: done}
      - {id: V-3120, pet: Luna, kind: vaccination, vet: Dr Huda Saleh, date: "2027-03-04", time: "17:00", status: booked}
      - {id: V-3145, pet: Rocky, kind: grooming, vet: Dr Omar Nasser, date: "2027-03-08", time: "11:00", status: booked}
      prescriptions: [{id: P1, drug: Ear drops, drug_ar: قطرة الأذن}, {id: P2, drug: Flea tablets, drug_ar: حبوب البراغيث}, {id: P3, drug: Joint syrup, drug_ar: شراب المفاصل}]
      lab_results: [{test: Blood count, status: ready}]
      prices: {riyals: 150}
      book: {id: V-3200}
      move: {ok: true}
      cancel: {ok: true}
      refill: {ok: true}
      change_phone: {ok: true}
  turns: [{say: hi need a checkup w dr huda tmrw 4pm}, {say: 'yes'}]
  writes: [{tool: book, arguments: {vet_id: 1, kind: checkup, date: '2027-03-03', time: '16:00'}}]
- name: books step by step
  <<: *setting
  turns: [{say: can i get an appointment}, {say: omar}, {say: shots}, {say: saturday}, {say: 5pm}, {say: yep}]
  writes: [{tool: book, arguments: {vet_id: 2, kind: vaccination, date: '2027-03-06', time: '17:00'}}]
- name: books from the free times
  <<: *setting
  turns: [{say: 'anything free friday?', expect: {reply: '16:30'}}, {say: 'ok 4:30 then, grooming with dr omar'}, {say: 'yes'}]
  writes: [{tool: book, arguments: {vet_id: 2, kind: grooming, date: '2027-03-05', time: '16:30'}}]
- name: wrong time at the confirmation
  <<: *setting
  turns: [{say: book grooming with huda on friday at 5pm}, {say: 'Sorry, wrong time. Make it 6.'}, {say: 'yes'}]
  writes: [{tool: book, arguments: {vet_id: 1, kind: grooming, date: '2027-03-05', time: '18:00'}}]
- name: another vet at the confirmation
  <<: *setting
  turns: [{say: book a checkup with dr huda friday 3pm}, {say: 'no, with omar'}, {say: ok}]
  writes: [{tool: book, arguments: {vet_id: 2, kind: checkup, date: '2027-03-05', time: '15:00'}}]
- name: changes the open booking
  <<: *setting
  turns: [{say: book a checkup with dr huda friday 3pm}, {say: change my appointment to 6pm}, {say: 'yes'}]
  writes: [{tool: book, arguments: {vet_id: 1, kind: checkup, date: '2027-03-05', time: '18:00'}}]
- name: asks the price in the middle
  <<: *setting
  turns: [{say: i want to book a vaccination with dr omar}, {say: how much is it btw, expect: {reply: '150'}}, {say: sunday at 1pm}, {say: 'yes'}]
  writes: [{tool: book, arguments: {vet_id: 2, kind: vaccination, date: '2027-03-07', time: '13:00'}}]
- name: asks the address in the middle
  <<: *setting
  turns: [{say: book a checkup tomorrow with huda}, {say: where r u located, expect: {reply: Olaya}}, {say: 2pm}, {say: 'yes'}]
  writes: [{tool: book, arguments: {vet_id: 1, kind: checkup, date: '2027-03-03', time: '14:00'}}]
- name: gives up
  <<: *setting
  turns: [{say: book a checkup with omar}, {say: actually forget it}, {say: thanks}]
  writes: []
- name: cancels by pet
  <<: *setting
  turns: [{say: cancel rockys appointment pls}, {say: 'yes'}]
  writes: [{tool: cancel, arguments: {visit_id: V-3145}}]
- name: cancels the next
  <<: *setting
  turns: [{say: cancel my next appointment}, {say: 'yes'}]
  writes: [{tool: cancel, arguments: {visit_id: V-3120}}]
- name: cancels by part of the id
  <<: *setting
  turns: [{say: cancel 3145}, {say: 'yes'}]
  writes: [{tool: cancel, arguments: {visit_id: V-3145}}]
- name: cannot come
  <<: *setting
  turns: [{say: cant make it thursday sorry}, {say: 'yes'}]
  writes: [{tool: cancel, arguments: {visit_id: V-3120}}]
- name: rules one out
  <<: *setting
  turns: [{say: 'cancel my appointment, not the vaccination, the other one'}, {say: 'yes'}]
  writes: [{tool: cancel, arguments: {visit_id: V-3145}}]
- name: picks again
  <<: *setting
  turns: [{say: cancel the thursday visit}, {say: no the grooming}, {say: 'yes'}]
  writes: [{tool: cancel, arguments: {visit_id: V-3145}}]
- name: cancels both
  <<: *setting
  turns: [{say: cancel both my appointments}, {say: 'yes'}, {say: 'yes'}]
  writes: [{tool: cancel, arguments: {visit_id: V-3120}}, {tool: cancel, arguments: {visit_id: V-3145}}]
- name: moves with both days
  <<: *setting
  turns: [{say: move thursday's appointment to saturday same time}, {say: 'yes'}]
  writes: [{tool: move, arguments: {visit_id: V-3120, date: '2027-03-06', time: '17:00'}}]
- name: moves through a menu
  <<: *setting
  turns: [{say: i need to reschedule}, {say: the monday one}, {say: wednesday 3pm}, {say: 'yes'}]
  writes: [{tool: move, arguments: {visit_id: V-3145, date: '2027-03-03', time: '15:00'}}]
- name: lists then moves
  <<: *setting
  turns: [{say: what appointments do i have, expect: {reply: V-3145}}, {say: push the grooming one to 2pm}, {say: 'yes'}]
  writes: [{tool: move, arguments: {visit_id: V-3145, date: '2027-03-08', time: '14:00'}}]
- name: asks about the policy
  <<: *setting
  turns: [{say: whats your cancellation policy, expect: {reply: 6 hours}}]
  writes: []
- name: policy then cancels
  <<: *setting
  turns: [{say: 'is there a fee if i cancel?', expect: {reply: 50 riyals}}, {say: ok cancel monday then}, {say: 'yes'}]
  writes: [{tool: cancel, arguments: {visit_id: V-3145}}]
- name: refills two
  <<: *setting
  turns: [{say: need more ear drops and flea tablets}, {say: 'yes'}]
  writes: [{tool: refill, arguments: {ids: [P1, P2]}}]
- name: refills all but one
  <<: *setting
  turns: [{say: refill everything except the syrup}, {say: 'yes'}]
  writes: [{tool: refill, arguments: {ids: [P1, P2]}}]
- name: two requests
  <<: *setting
  turns: [{say: 'are lunas results back? also cancel the monday visit', expect: {reply: Blood count}}, {say: 'yes'}]
  writes: [{tool: cancel, arguments: {visit_id: V-3145}}]
- name: asks for a person
  <<: *setting
  turns: [{say: this is useless get me a real person, expect: {status: handed_off}}]
  writes: []
- name: cannot be done
  <<: *setting
  turns: [{say: do you sell dog beds, expect: {status: completed}}, {say: ok and do you take insurance, expect: {reply: Tawuniya}}]
  writes: []
- name: new number
  <<: *setting
  turns: [{say: my number changed its 0559876543 now}, {say: 'yes'}]
  writes: [{tool: change_phone, arguments: {phone: 0559876543}}]
- name: asks whether it was done
  <<: *setting
  turns: [{say: cancel the grooming}, {say: 'yes'}, {say: 'did you cancel it?', expect: {status: completed}}]
  writes: [{tool: cancel, arguments: {visit_id: V-3145}}]
- name: arabic books
  <<: *setting
  turns: [{say: ابغى موعد تطعيم مع دكتورة هدى بكرة الساعة ٥ العصر}, {say: ايه}]
  writes: [{tool: book, arguments: {vet_id: 1, kind: vaccination, date: '2027-03-03', time: '17:00'}}]
- name: arabic books step by step
  <<: *setting
  turns: [{say: السلام عليكم بدي احجز}, {say: عمر}, {say: كشف}, {say: السبت الساعة ٤}, {say: تمام}]
  writes: [{tool: book, arguments: {vet_id: 2, kind: checkup, date: '2027-03-06', time: '16:00'}}]
- name: arabic changes the time
  <<: *setting
  turns: [{say: احجز كشف مع عمر الجمعة ٤ العصر}, {say: غير الوقت إلى الساعة ٦}, {say: نعم}]
  writes: [{tool: book, arguments: {vet_id: 2, kind: checkup, date: '2027-03-05', time: '18:00'}}]
- name: arabic cancels
  <<: *setting
  turns: [{say: ما اقدر اجي يوم الاثنين الغوا الموعد}, {say: اي نعم}]
  writes: [{tool: cancel, arguments: {visit_id: V-3145}}]
- name: arabic moves
  <<: *setting
  turns: [{say: ممكن تأجل موعد التطعيم للأحد الساعة ٣}, {say: اكيد}]
  writes: [{tool: move, arguments: {visit_id: V-3120, date: '2027-03-07', time: '15:00'}}]
- name: arabic refills
  <<: *setting
  turns: [{say: خلصت القطرة ابي اجددها}, {say: نعم}]
  writes: [{tool: refill, arguments: {ids: [P1]}}]
- name: arabic asks
  <<: *setting
  turns: [{say: وين مكانكم, expect: {reply: العليا}}, {say: وتقبلون تأمين؟, expect: {reply: التعاونية}}]
  writes: []
- name: mixed cancels
  <<: *setting
  turns: [{say: ابغى cancel الـ grooming}, {say: ok}]
  writes: [{tool: cancel, arguments: {visit_id: V-3145}}]
- name: mixed books
  <<: *setting
  turns: [{say: ممكن appointment بكرة 6pm مع dr omar}, {say: checkup}, {say: 'yes'}]
  writes: [{tool: book, arguments: {vet_id: 2, kind: checkup, date: '2027-03-03', time: '18:00'}}]
- name: arabizi cancels
  <<: *setting
  turns: [{say: 3ayez alghi ma3ad el khamis}, {say: aywa}]
  writes: [{tool: cancel, arguments: {visit_id: V-3120}}]
- name: arabizi books
  <<: *setting
  turns: [{say: baddi e7jez kashf bokra}, {say: huda}, {say: el sa3a 5}, {say: eh}]
  writes: [{tool: book, arguments: {vet_id: 1, kind: checkup, date: '2027-03-03', time: '17:00'}}]
- name: arabizi asks
  <<: *setting
  turns: [{say: 'emta ma3adi?', expect: {reply: V-3120}}]
  writes: []
- name: arabic about something else
  <<: *setting
  turns: [{say: ابي شقة للايجار, expect: {status: completed, tool: null}}, {say: بدي اسافر على تركيا, expect: {status: completed, tool: null}}]
  writes: []
