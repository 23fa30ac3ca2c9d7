defaults:
  now: 2027-03-01T10:00
  sender: {id: M-1, roles: [customer]}
  results:
    get_member: {tier: blue}
    my_trips:
      - &cairo {id: T-101, to: Cairo, day: 2027-03-11, fare: saver, price: 640, travellers: 1, bags: 0,
                booked_at: "2027-02-01T09:00", delay_minutes: 0, voucher: 0}
      - &amman {<<: *cairo, id: T-102, to: Amman, day: 2027-03-21, fare: flex, price: 1150, bags: 1}
      - &muscat {<<: *cairo, id: T-103, to: Muscat, day: 2027-02-26, fare: standard, price: 1400, travellers: 2,
                 delay_minutes: 260}
    change_trip: {to: Amman, day: 2027-03-25}
    cancel_trip: {to: Amman}
    add_bags: {to: Amman, bags: 2}
    claim_voucher: {voucher: 600}

conversations:
  - name: a flex fare moves to another day
    results: {get_trip: *amman}
    turns:
      - say: move my Amman flight to 25 March
        expect: {status: needs_confirmation}
      - say: yes please
        expect: {reply: You now fly to Amman}
    writes: [{tool: change_trip, arguments: {trip: T-102, day: 2027-03-25}}]

  - name: a saver fare does not move
    results: {get_trip: *cairo}
    turns:
      - say: can you change T-101 to 14 March
        expect: {error: RULE_REFUSED, reply: A saver fare cannot be changed}
    writes: []

  - name: the reason is given in Arabic
    results: {get_trip: *cairo}
    turns:
      - say: أبغى ألغي رحلتي T-101
        expect: {error: RULE_REFUSED, reply: خلال يومين من الحجز}
    writes: []

  - name: any fare can be cancelled just after booking
    results: {get_trip: {<<: *cairo, booked_at: "2027-02-28T20:00"}}
    turns: [cancel my Cairo trip, "yes"]
    writes: [{tool: cancel_trip, arguments: {trip: T-101}}]

  - name: a fare that changes before the yes is caught
    results: {get_trip: *amman}
    turns:
      - say: cancel my Amman flight
        expect: {status: needs_confirmation}
      - say: "yes"
        results: {get_trip: {<<: *amman, fare: saver}}
        expect: {error: RULE_REFUSED}
    writes: []

  - name: a flight that has left cannot be cancelled
    results: {get_trip: *muscat}
    turns:
      - say: cancel the Muscat trip
        expect: {error: RULE_REFUSED, reply: until the day before}
    writes: []

  - name: a third bag is for gold members
    results: {get_trip: *amman}
    turns:
      - say: add 2 bags to my Amman flight
        expect: {error: RULE_REFUSED, reply: two bags}
      - say: add 2 bags to my Amman flight
        results: {get_member: {tier: gold}}
        expect: {status: needs_confirmation}
      - "yes"
    writes: [{tool: add_bags, arguments: {trip: T-102, bags: 2}}]

  - name: a flight that was on time earns no voucher
    results: {get_trip: {<<: *muscat, delay_minutes: 45}}
    turns:
      - say: I want a voucher of 100 for the delay on the Muscat flight
        expect: {error: RULE_REFUSED, reply: three hours}
    writes: []

  - name: a small voucher needs no approval
    results: {get_trip: *muscat}
    turns: [I want a voucher of 300 for the delay on the Muscat flight, "yes"]
    writes: [{tool: claim_voucher, arguments: {trip: T-103, amount: 300}}]

  - name: a large voucher waits for a supervisor
    results: {get_trip: *muscat}
    turns:
      - I want a voucher of 600 for the delay on the Muscat flight
      - say: "yes"
        expect: {status: needs_approval, approvals: [supervisor]}
      - approve: duty-desk
        expect: {reply: "600"}
    writes: [{tool: claim_voucher, arguments: {trip: T-103, amount: 600}}]

  - name: a supervisor can refuse
    results: {get_trip: *muscat}
    turns:
      - I want a voucher of 600 for the delay on the Muscat flight
      - "yes"
      - reject: duty-desk
        reason: The delay was caused by the weather.
        expect: {reply: caused by the weather}
    writes: []

  - name: nothing is written while the trip cannot be read
    stubs: [{tool: get_trip, error: the database is down}]
    turns:
      - say: cancel my Amman flight
        expect: {error: RULE_UNCHECKED, reply_lacks: database}
    writes: []
