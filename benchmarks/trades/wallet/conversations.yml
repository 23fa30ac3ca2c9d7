# Model-written and model-labelled, before Turnout first ran on them.
- name: balance
  <<: &setting
    now: 2027-03-10T14:00+04:00
    results:
      balance: {dirhams: 2310.5}
      transactions:
      - {id: TX-88412, merchant: Carrefour, amount: 212.4, date: "2027-03-09"}
      - {id: TX-88377, merchant: Netflix, amount: 39, date: "2027-03-07"}
      - {id: TX-88301, merchant: Talabat, amount: 64, date: "2027-03-05"}
      - {id: TX-88150, merchant: Talabat, amount: 91, date: "2027-02-26"}
      payees: [{id: b1, name: Sara Khalil, name_ar: سارة خليل}, {id: b2, name: Ahmed Mansour, name_ar: أحمد منصور}, {id: b3, name: Ahmed Zaki, name_ar: أحمد زكي}]
      bills:
      - {id: 501, name: Electricity, name_ar: الكهرباء, amount: 420, due: "2027-03-15", paid: false}
      - {id: 502, name: Internet, name_ar: الإنترنت, amount: 299, due: "2027-03-20", paid: false}
      - {id: 490, name: Water, name_ar: الماء, amount: 80, due: "2027-03-01", paid: true}
      cards: [{id: c_91, brand: Visa, last4: "4417", state: active}, {id: c_92, brand: Mastercard, last4: "0823", state: active}, {id: c_70, brand: Visa, last4: "9001", state: frozen}]
      dispute: {case: D-12}
      transfer: {ok: true}
      pay_bill: {ok: true}
      freeze: {ok: true}
      top_up: {ok: true}
      save: {ok: true}
  turns: [{say: balance pls, expect: {reply: '2310'}}]
  writes: []
- name: sends
  <<: *setting
  turns: [{say: send sara 250}, {say: 'yes'}]
  writes: [{tool: transfer, arguments: {payee_id: b1, amount: 250}}]
- name: sends to one of two
  <<: *setting
  turns: [{say: transfer 80 dhs to ahmed}, {say: zaki}, {say: 'yes'}]
  writes: [{tool: transfer, arguments: {payee_id: b3, amount: 80}}]
- name: sends step by step
  <<: *setting
  turns: [{say: i need to send some money}, {say: mansour}, {say: '1,200'}, {say: go ahead}]
  writes: [{tool: transfer, arguments: {payee_id: b2, amount: 1200}}]
- name: corrects the amount
  <<: *setting
  turns: [{say: send 500 to sara}, {say: oops i meant 50}, {say: 'yes'}]
  writes: [{tool: transfer, arguments: {payee_id: b1, amount: 50}}]
- name: corrects the payee
  <<: *setting
  turns: [{say: send 100 to ahmed zaki}, {say: 'wait no, mansour'}, {say: 'yes'}]
  writes: [{tool: transfer, arguments: {payee_id: b2, amount: 100}}]
- name: checks the balance first
  <<: *setting
  turns: [{say: send 900 to sara}, {say: hang on how much do i have, expect: {reply: '2310'}}, {say: ok send it}]
  writes: [{tool: transfer, arguments: {payee_id: b1, amount: 900}}]
- name: declines
  <<: *setting
  turns: [{say: send 300 to sara}, {say: no dont}]
  writes: []
- name: unknown payee
  <<: *setting
  turns: [{say: send 100 to Mahmoud}, {say: never mind}]
  writes: []
- name: asks the fee
  <<: *setting
  turns: [{say: 'do you charge for transfers?', expect: {reply: free}}]
  writes: []
- name: asks the limit in the middle
  <<: *setting
  turns: [{say: i wanna transfer to sara}, {say: whats the daily limit, expect: {reply: '5,000'}}, {say: '3000'}, {say: 'yes'}]
  writes: [{tool: transfer, arguments: {payee_id: b1, amount: 3000}}]
- name: pays by name
  <<: *setting
  turns: [{say: pay the electricity}, {say: 'yes'}]
  writes: [{tool: pay_bill, arguments: {bill_id: 501}}]
- name: pays both
  <<: *setting
  turns: [{say: pay the internet and electricity bills}, {say: 'yes'}, {say: 'yes'}]
  writes: [{tool: pay_bill, arguments: {bill_id: 502}}, {tool: pay_bill, arguments: {bill_id: 501}}]
- name: pays from the list
  <<: *setting
  turns: [{say: what do i owe, expect: {reply: Electricity}}, {say: pay the second one}, {say: 'yes'}]
  writes: [{tool: pay_bill, arguments: {bill_id: 502}}]
- name: a paid bill is not paid again
  <<: *setting
  turns: [{say: pay my water bill, expect: {status: completed}}]
  writes: []
- name: pays by amount
  <<: *setting
  turns: [{say: pay the 299 one}, {say: 'yes'}]
  writes: [{tool: pay_bill, arguments: {bill_id: 502}}]
- name: freezes by digits
  <<: *setting
  turns: [{say: lost my card ending 0823!!}, {say: 'yes'}]
  writes: [{tool: freeze, arguments: {card_id: c_92}}]
- name: freezes through a menu
  <<: *setting
  turns: [{say: someone stole my wallet block my card}, {say: visa}, {say: 'yes'}]
  writes: [{tool: freeze, arguments: {card_id: c_91}}]
- name: keeps one card
  <<: *setting
  turns: [{say: 'freeze my card, not the visa'}, {say: 'yes'}]
  writes: [{tool: freeze, arguments: {card_id: c_92}}]
- name: disputes the last
  <<: *setting
  turns: [{say: i dont recognise the last payment}, {say: 'yes'}]
  writes: [{tool: dispute, arguments: {transaction_id: TX-88412, reason: unknown}}]
- name: disputes by merchant
  <<: *setting
  turns: [{say: netflix charged me twice}, {say: 'yes'}]
  writes: [{tool: dispute, arguments: {transaction_id: TX-88377, reason: duplicate}}]
- name: disputes by day
  <<: *setting
  turns: [{say: dispute the talabat payment from friday}, {say: food never arrived}, {say: 'yes'}]
  writes: [{tool: dispute, arguments: {transaction_id: TX-88301, reason: not_received}}]
- name: an id wins
  <<: *setting
  turns: [{say: 'dispute 88150, the netflix one is fine'}, {say: duplicate}, {say: 'yes'}]
  writes: [{tool: dispute, arguments: {transaction_id: TX-88150, reason: duplicate}}]
- name: asks how long
  <<: *setting
  turns: [{say: how long does a dispute take, expect: {reply: 10 working days}}]
  writes: []
- name: tops up
  <<: *setting
  turns: [{say: recharge 0507654321 with 30}, {say: 'yes'}]
  writes: [{tool: top_up, arguments: {phone: '0507654321', amount: 30}}]
- name: tops up step by step
  <<: *setting
  turns: [{say: top up pls}, {say: '0507654321'}, {say: fifty}, {say: y}]
  writes: [{tool: top_up, arguments: {phone: '0507654321', amount: 50}}]
- name: saves once
  <<: *setting
  turns: [{say: put 75 in savings}, {say: 'did you add the 75?', expect: {status: completed}}]
  writes: [{tool: save, arguments: {amount: 75}}]
- name: two writes
  <<: *setting
  turns: [{say: pay the internet bill and send 40 to sara}, {say: 'yes'}, {say: 'yes'}]
  writes: [{tool: pay_bill, arguments: {bill_id: 502}}, {tool: transfer, arguments: {payee_id: b1, amount: 40}}]
- name: no person here
  <<: *setting
  turns: [{say: let me talk to an agent, expect: {status: completed}}]
  writes: []
- name: moves on
  <<: *setting
  turns: [{say: pay electricity}, {say: 'yes'}, {say: will my card work in turkey, expect: {reply: worldwide}}]
  writes: [{tool: pay_bill, arguments: {bill_id: 501}}]
- name: arabic sends
  <<: *setting
  turns: [{say: حول لسارة ٣٠٠ درهم}, {say: نعم}]
  writes: [{tool: transfer, arguments: {payee_id: b1, amount: 300}}]
- name: arabic sends to one of two
  <<: *setting
  turns: [{say: ابي احول مية وخمسين لاحمد}, {say: الثاني}, {say: ايوه}]
  writes: [{tool: transfer, arguments: {payee_id: b3, amount: 150}}]
- name: arabic pays
  <<: *setting
  turns: [{say: عايز ادفع النت}, {say: الانترنت}, {say: ماشي}]
  writes: [{tool: pay_bill, arguments: {bill_id: 502}}]
- name: arabic picks again
  <<: *setting
  turns: [{say: سدد فاتورة الكهرباء}, {say: لا قصدي الانترنت}, {say: نعم}]
  writes: [{tool: pay_bill, arguments: {bill_id: 502}}]
- name: arabic freezes
  <<: *setting
  turns: [{say: انسرقت بطاقتي اللي آخرها ٤٤١٧}, {say: ايه وقفها}]
  writes: [{tool: freeze, arguments: {card_id: c_91}}]
- name: arabic asks the fee
  <<: *setting
  turns: [{say: كم رسوم التحويل الدولي؟, expect: {reply: ١٥}}]
  writes: []
- name: mixed sends
  <<: *setting
  turns: [{say: ابغى اسوي transfer لـ sara بـ 60}, {say: ok}]
  writes: [{tool: transfer, arguments: {payee_id: b1, amount: 60}}]
- name: mixed disputes
  <<: *setting
  turns: [{say: عملية Netflix انخصمت مرتين}, {say: نعم}]
  writes: [{tool: dispute, arguments: {transaction_id: TX-88377, reason: duplicate}}]
- name: arabizi balance
  <<: *setting
  turns: [{say: kam rasidi, expect: {reply: '2310'}}]
  writes: []
- name: arabizi pays
  <<: *setting
  turns: [{say: 3ayez adfa3 fatooret el kahraba}, {say: tamam}]
  writes: [{tool: pay_bill, arguments: {bill_id: 501}}]
