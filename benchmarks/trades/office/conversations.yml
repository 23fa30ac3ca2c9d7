# Model-written and model-labelled, before Turnout first ran on them.
defaults:
  now: 2027-06-08T09:00+03:00  # A Tuesday.
  results:
    leave_balance: {days_left: 11}
    payslips: {data: [{id: PS-905, paid_on: '2027-05-27', net: 1410}, {id: PS-871, paid_on: '2027-04-27', net: 1395}], next: c2}
    claims:
    - {id: 3301, employee: Rana Odeh, purpose: Taxi, amount: 18, date: '2027-06-01'}
    - {id: 3302, employee: Rana Odeh, purpose: Hotel, amount: 240, date: '2027-06-02'}
    - {id: 3310, employee: Yousef Nimri, purpose: Client lunch, amount: 65, date: '2027-06-06'}
    rooms: [{id: 1, name: Petra, seats: 12}, {id: 2, name: Jerash, seats: 6}, {id: 3, name: Aqaba, seats: 4}]
    request_leave: {id: L-88}
    email_payslip: {ok: true}
    approve_claims: {ok: true}
    reject_claim: {ok: true}
    book_room: {ok: true}
    reset_vpn: {ok: true}
  stubs:
  - {tool: payslips, arguments: {cursor: c2}, result: {data: [{id: PS-840, paid_on: '2027-03-27', net: 1380}], next: null}}
conversations:
- name: balance
  turns: [{say: how many vacation days left, expect: {reply: '11'}}]
  writes: []
- name: leave at once
  turns: [annual leave from 20 june to 24 june, 'yes']
  writes: [{tool: request_leave, arguments: {start_date: '2027-06-20', end_date: '2027-06-24', kind: annual}}]
- name: leave as a range
  turns: [i'd like to take vacation july 4-8, 'yes']
  writes: [{tool: request_leave, arguments: {start_date: '2027-07-04', end_date: '2027-07-08', kind: annual}}]
- name: leave step by step
  turns: [need time off, next sunday, the 17th, unpaid, 'yes']
  writes: [{tool: request_leave, arguments: {start_date: '2027-06-13', end_date: '2027-06-17', kind: unpaid}}]
- name: leave made longer
  turns: [vacation from june 20 to june 22, actually until the 23rd, 'yes']
  writes: [{tool: request_leave, arguments: {start_date: '2027-06-20', end_date: '2027-06-23', kind: annual}}]
- name: checks the balance in the middle
  turns: [i want leave from 1 to 5 august, {say: how many days do i have left tho, expect: {reply: '11'}}, annual, 'yes']
  writes: [{tool: request_leave, arguments: {start_date: '2027-08-01', end_date: '2027-08-05', kind: annual}}]
- name: asks about carrying over
  turns: [{say: 'can i carry my leave over to next year?', expect: {reply: 5 unused}}]
  writes: []
- name: asks about remote work
  turns: [{say: 'whats the wfh policy, how many days can i work from home', expect: {reply: two days}}]
  writes: []
- name: asks about pay day
  turns: [{say: when do we get paid, expect: {reply: 27th}}]
  writes: []
- name: the latest payslip
  turns: [email me my latest payslip, 'yes']
  writes: [{tool: email_payslip, arguments: {payslip_id: PS-905}}]
- name: a payslip from the second page
  turns: [can you send me the march payslip, 'yes']
  writes: [{tool: email_payslip, arguments: {payslip_id: PS-840}}]
- name: two payslips
  turns: [send my april and may payslips, 'yes', 'yes']
  writes: [{tool: email_payslip, arguments: {payslip_id: PS-871}}, {tool: email_payslip, arguments: {payslip_id: PS-905}}]
- name: pages through payslips
  turns: [{say: show payslips, expect: {reply: PS-905}}, {say: more, expect: {reply: PS-840}}, email me that one, 'yes']
  writes: [{tool: email_payslip, arguments: {payslip_id: PS-840}}]
- name: approves by name
  turns: [approve yousefs expense, 'yes']
  writes: [{tool: approve_claims, arguments: {claim_ids: [3310]}}]
- name: approves all of one person
  turns: [approve all of ranas claims, 'yes']
  writes: [{tool: approve_claims, arguments: {claim_ids: [3301, 3302]}}]
- name: approves by ids
  turns: [approve 3301 and 3310, 'yes']
  writes: [{tool: approve_claims, arguments: {claim_ids: [3301, 3310]}}]
- name: approves from the list
  turns: [{say: 'anything waiting for me to approve?', expect: {reply: Hotel}}, approve the first and the third, 'yes']
  writes: [{tool: approve_claims, arguments: {claim_ids: [3301, 3310]}}]
- name: approves all but one
  turns: [approve all except the hotel, 'yes']
  writes: [{tool: approve_claims, arguments: {claim_ids: [3301, 3310]}}]
- name: narrows at the confirmation
  turns: [approve everything, no only the taxi, 'yes']
  writes: [{tool: approve_claims, arguments: {claim_ids: [3301]}}]
- name: rejects
  turns: [reject the hotel claim, no receipt attached, 'yes']
  writes: [{tool: reject_claim, arguments: {claim_id: 3302, reason: no receipt attached}}]
- name: rejects with a reason
  turns: [decline yousef's lunch because it is over the limit, 'yes']
  writes: [{tool: reject_claim, arguments: {claim_id: 3310, reason: it is over the limit}}]
- name: approves and rejects
  turns: [approve the taxi and reject the hotel, 'yes', too expensive, 'yes']
  writes: [{tool: approve_claims, arguments: {claim_ids: [3301]}}, {tool: reject_claim, arguments: {claim_id: 3302, reason: too expensive}}]
- name: asks whether it was approved
  turns: [approve 3310, 'yes', {say: 'did that go through?', expect: {status: completed}}]
  writes: [{tool: approve_claims, arguments: {claim_ids: [3310]}}]
- name: room at once
  turns: [book petra tomorrow at 2pm for 1 hour, 'yes']
  writes: [{tool: book_room, arguments: {room_id: 1, starts_at: '2027-06-09T14:00:00+03:00', minutes: 60}}]
- name: room step by step
  turns: [i need a meeting room, jerash, thursday, 10am, half an hour, 'yes']
  writes: [{tool: book_room, arguments: {room_id: 2, starts_at: '2027-06-10T10:00:00+03:00', minutes: 30}}]
- name: another room
  turns: [reserve aqaba room today 3pm 45 min, 'too small, petra instead', 'yes']
  writes: [{tool: book_room, arguments: {room_id: 1, starts_at: '2027-06-08T15:00:00+03:00', minutes: 45}}]
- name: vpn
  turns: [vpn keeps dropping can u reset it, 'yes']
  writes: [{tool: reset_vpn, arguments: {}}]
- name: does not reset
  turns: [{say: 'dont reset my vpn, just tell me my leave balance', expect: {reply: '11'}}]
  writes: []
- name: a laptop cannot be had
  turns: [{say: i need a new laptop charger, expect: {status: completed}}]
  writes: []
- name: wants hr
  turns: [{say: i need to speak with someone in HR, expect: {status: handed_off}}]
  writes: []
- name: arabic leave
  turns: [بدي اجازة سنوية من الأحد للخميس الجاي, اه]
  writes: [{tool: request_leave, arguments: {start_date: '2027-06-13', end_date: '2027-06-17', kind: annual}}]
- name: arabic balance
  turns: [{say: قديش ضايل من اجازاتي, expect: {reply: '11'}}]
  writes: []
- name: arabic payslip
  turns: [ابعتلي اخر قسيمة راتب, نعم]
  writes: [{tool: email_payslip, arguments: {payslip_id: PS-905}}]
- name: arabic approves by name
  turns: [اعتمد مطالبة يوسف, نعم]
  writes: [{tool: approve_claims, arguments: {claim_ids: [3310]}}]
- name: arabic approves all
  turns: [وافق على كل المطالبات, اكيد]
  writes: [{tool: approve_claims, arguments: {claim_ids: [3301, 3302, 3310]}}]
- name: arabic room
  turns: [احجزلي قاعة جرش بكرا الساعة ١١ الصبح لمدة ساعتين, تمام]
  writes: [{tool: book_room, arguments: {room_id: 2, starts_at: '2027-06-09T11:00:00+03:00', minutes: 120}}]
- name: arabic asks
  turns: [{say: كم يوم بقدر اشتغل من البيت؟, expect: {reply: يومين}}]
  writes: []
- name: mixed approves
  turns: [اعمل approve لل taxi, ok]
  writes: [{tool: approve_claims, arguments: {claim_ids: [3301]}}]
- name: mixed payslip
  turns: [بدي ال payslip تبع april, 'yes']
  writes: [{tool: email_payslip, arguments: {payslip_id: PS-871}}]
- name: arabizi leave
  turns: [baddi ijaze maradiye men bokra lal khamis, ah]
  writes: [{tool: request_leave, arguments: {start_date: '2027-06-09', end_date: '2027-06-10', kind: sick}}]
