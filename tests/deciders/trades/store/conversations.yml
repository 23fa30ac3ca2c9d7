# Model-written and model-labelled.
defaults:
  now: 2027-01-10T09:00+04:00
  results:
    orders:
      orders:
      - {id: ORD-1044, summary: Shirts and sneakers, placed: "2026-12-15", status: delivered}
      - {id: ORD-1045, summary: Desk lamp, placed: "2027-01-02", status: shipped}
      - {id: ORD-1047, summary: Headphones, placed: "2027-01-09", status: open}
      - {id: ORD-1046, summary: Backpack, placed: "2027-01-07", status: open}
      next: older
    order_lines: [{sku: W, name: White shirt}, {sku: B, name: Blue shirt}, {sku: S, name: Sneakers}]
    topics: [{id: 1, name: Fashion}, {id: 2, name: Garden}, {id: 3, name: Toys}]
    cancel_order: {ok: true}
    return_items: {ok: true}
    subscribe: {ok: true}
    add_points: {ok: true}
  stubs:
  - {tool: orders, arguments: {cursor: older}, result: {orders: [{id: ORD-1020, summary: Kettle, placed: "2026-10-02", status: open}], next: null}}
conversations:
- name: an id wins over the name of another item
  turns: ["cancel order 1046, I'm keeping the headphones", "yes"]
  writes: [&backpack {tool: cancel_order, arguments: {order_id: ORD-1046}}]
- name: part of an id names an item, and the confirmation shows its label
  turns: [{say: cancel 1047, expect: {status: needs_confirmation, reply: "ORD-1047: Headphones"}}, "yes"]
  writes: [&headphones {tool: cancel_order, arguments: {order_id: ORD-1047}}]
- {name: the last order is the latest, turns: [cancel my last order, "yes"], writes: [*headphones]}
- {name: the last one of a menu is the latest, turns: [cancel my order, the last one, "yes"], writes: [*headphones]}
- name: the oldest is on the second page
  turns: [cancel my oldest order, "yes"]
  writes: [&kettle {tool: cancel_order, arguments: {order_id: ORD-1020}}]
- {name: an item is named by its day, turns: [cancel thursday's order, "yes"], writes: [*backpack]}
- {name: items are ruled out, turns: ["cancel my order, not the headphones", not the kettle, "yes"], writes: [*backpack]}
- {name: a no with a name picks again, turns: [cancel 1047, "no, the backpack", "yes"], writes: [*backpack]}
- {name: the name of an item is enough of a request, turns: [cancle kettle, "yes"], writes: [*kettle]}
- name: only what `where` admits is offered
  turns: [{say: cancel my order, expect: {options: [ORD-1047, ORD-1046, ORD-1020]}}]
  writes: []
- name: no other item stands in for one that `where` rules out
  turns: [{say: cancel the lamp order, expect: {status: completed, reply: "can't be done for ORD-1045"}}]
  writes: []
- name: no other item stands in for an unknown id
  turns: [{say: cancel order 1099, expect: {status: completed, reply: nothing that matches}}]
  writes: []
- {name: two items make two writes, turns: [cancel the backpack and the kettle, "yes", "yes"], writes: [*backpack, *kettle]}
- name: two items go into one array of objects
  turns: ["return the white shirt and the sneakers", {say: too small, expect: {reply: [White shirt, Sneakers, "why it goes back: wrong size"]}}, "yes"]
  writes: [{tool: return_items, arguments: {order_id: ORD-1044, reason: size, items: [{sku: W, quantity: 1}, {sku: S, quantity: 1}]}}]
- name: a correction replaces one element and keeps the rest
  turns: ["return the white shirt and the sneakers, they are torn", "no, the blue shirt", "yes"]
  writes: [{tool: return_items, arguments: {order_id: ORD-1044, reason: damaged, items: [{sku: B, quantity: 1}, {sku: S, quantity: 1}]}}]
- name: an item that is not there is not dropped in silence
  turns: [{say: "return the white shirt and the scarf", expect: {reply: "couldn't find scarf"}}]
  writes: []
- name: several items of an array
  turns: [subscribe me to garden and toys, "yes"]
  writes: [{tool: subscribe, arguments: {topics: [2, 3]}}]
- name: all items of an array
  turns: [subscribe me to the newsletter, all of them, "yes"]
  writes: [{tool: subscribe, arguments: {topics: [1, 2, 3]}}]
- name: pages and labels
  turns:
  - {say: show my orders, expect: {reply: [being packed, There are more], reply_lacks: Kettle}}
  - {say: "any older ones?", expect: {reply: Kettle}}
  - {say: more, expect: {reply: There are no more}}
- name: an ordinal is no id
  turns: [{say: this is the 3rd time I'm writing with feedback, expect: {missing: [order_id, stars]}}]
- name: a finished request does not pull the next message
  turns: [cancel 1047, "yes", {say: my neighbour has a parrot, expect: {status: completed, tool: null}}]
  writes: [*headphones]
- name: a question about a write never makes it
  turns: [Add 5 points, "did you add 5 points?"]
  writes: [{tool: add_points, arguments: {points: 5}}]
- name: a fixed answer in the middle of a menu
  turns: [cancel my order, {say: "where are you located?", expect: {reply: [Deira, Backpack]}}, the backpack, "yes"]
  writes: [*backpack]
- name: a question about the policy cancels nothing
  turns: [{say: "what is your cancellation policy?", expect: {status: completed, sources: terms.md}}]
  writes: []
- name: a document at a confirmation
  turns: [cancel 1047, {say: "how long is the warranty?", expect: {reply: [two years, Shall I go ahead]}}, "yes"]
  writes: [*headphones]
- name: a yes with a further question
  turns: [cancel 1047, {say: "Yes please. Where are you located?", expect: {reply: [Done, Deira]}}]
  writes: [*headphones]
- name: a person at a confirmation
  turns: [cancel 1047, {say: I want to talk to a human, expect: {status: handed_off}}]
  writes: []
- {name: arabizi, turns: [3ayez alghi el order, bta3 el headphones, aywa], writes: [*headphones]}
- {name: mixed text, turns: [ابي اسوي cancel للـ order ١٠٤٦, تمام], writes: [*backpack]}
- name: a value that a rule refused is corrected
  turns: [{say: Add 900 points, expect: {reply: too many}}, ok make it 40]
  writes: [{tool: add_points, arguments: {points: 40}}]
- name: asking what it is hands nothing off
  turns: [{say: "are you a human?", expect: {status: completed, reply: automated}}, {say: انت بوت ولا انسان؟, expect: {reply: آلي}}]
- name: a count stands beside a place in time
  turns: ["return three white shirts from my last order, they are torn", "yes"]
  writes: [{tool: return_items, arguments: {order_id: ORD-1044, items: [{sku: W, quantity: 3}], reason: damaged}}]
- name: a request to wait is understood, and the question stands
  turns:
  - cancel 1047
  - {say: "can you hold on?", expect: {reply: [Nothing has been done yet, Shall I go ahead]}}
  - {say: ممكن تستنى؟, expect: {reply: خذ وقتك}}
  - "yes"
  writes: [*headphones]
- name: a question about a call that waits for approval
  turns:
  - {say: Add 80 points, expect: {status: needs_approval}}
  - {say: "did you add the points?", expect: {reply: still waiting for approval}}
  - {say: هل تمت الموافقة؟, expect: {reply: ما زال بانتظار الموافقة}}
  - never mind
  - {say: "did you add the points?", expect: {reply_lacks: still waiting}}
  writes: []
- name: a second request that nothing serves is turned down
  turns: [{say: "cancel order 1047 and can you send an email to my landlord?", expect: {reply: "can't help with the rest"}}, "yes"]
  writes: [*headphones]
