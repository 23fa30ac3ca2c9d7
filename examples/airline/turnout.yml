# An airline's assistant, whose fare rules hold whatever the customer or a model says. backend.py serves the tools.
version: 1
timezone: Asia/Dubai

roles:
  # get_trip and get_member are for the rules alone. A fact needs no permission.
  customer: [my_trips, change_trip, cancel_trip, add_bags, claim_voucher]
  supervisor: []

services:
  trips:
    description: See, change and cancel flights, add bags, and claim for a delay.
    base_url: ${AIRLINE_URL:-http://127.0.0.1:8401}
    bind: {member: sender.id}
    tools:
      my_trips:
        title: {en: Your trips, ar: رحلاتك}
        description: List the customer's trips.
        examples: [Show my trips, "What flights do I have?", اعرض رحلاتي, وش حجوزاتي؟]
        http: {path: /trips}
        fields: [id, to, day, fare, bags]
      get_trip:
        description: Read the whole record of one trip.
        input:
          properties:
            trip: &trip {type: string, pattern: '^T-\d+$', x-title: {en: trip, ar: الرحلة}}
          required: [trip]
        http: {path: "/trips/{trip}"}
      get_member:
        description: Read a member's tier.
        http: {path: /member}

      change_trip:
        title: {en: Change a flight's day, ar: تغيير يوم الرحلة}
        description: Move a trip to another day.
        examples: [Move my flight to Friday, Change my trip to 3 May, غير رحلتي إلى يوم الجمعة, أجل رحلتي]
        input:
          properties:
            trip: *trip
            day: {type: string, format: date, x-title: {en: new day, ar: اليوم الجديد}}
          required: [trip, day]
        depends: &pick_a_trip
          trip: {tool: my_trips, label: "{to}, {day}"}
        http: {method: POST, path: "/trips/{trip}/change"}
        reply: {en: "You now fly to {to} on {day}.", ar: "رحلتك إلى {to} صارت يوم {day}."}
        facts: &the_trip
          trip: {tool: get_trip, arguments: {trip: args.trip}}
        rules:
          - &still_ahead
            require: timestamp(facts.trip.day) > now
            reason: {en: That is possible only until the day before the flight., ar: هذا ممكن حتى اليوم السابق للرحلة فقط.}
          - require: facts.trip.fare != "saver"
            reason: {en: A saver fare cannot be changed., ar: لا يمكن تغيير تذكرة التوفير.}
          - require: timestamp(args.day) > now
            reason: {en: The new day must be tomorrow or later., ar: يجب أن يكون اليوم الجديد غدا أو بعده.}

      cancel_trip:
        title: {en: Cancel a trip, ar: إلغاء رحلة}
        description: Cancel a trip and refund its price.
        examples: [Cancel my flight, I want to cancel my trip, ألغي رحلتي, أريد إلغاء الحجز]
        input: {properties: {trip: *trip}, required: [trip]}
        depends: *pick_a_trip
        http: {method: POST, path: "/trips/{trip}/cancel"}
        reply: {en: "Your trip to {to} is cancelled.", ar: "ألغيت رحلتك إلى {to}."}
        facts: *the_trip
        rules:
          - *still_ahead
          - when: facts.trip.fare != "flex"
            require: now - timestamp(facts.trip.booked_at) < duration("48h")
            reason:
              en: This fare can be cancelled only within two days of booking.
              ar: يمكن إلغاء هذه التذكرة خلال يومين من الحجز فقط.
          - when: facts.trip.price > 5000
            approval: supervisor

      add_bags:
        title: {en: Add bags, ar: إضافة حقائب}
        description: Add checked bags to a trip.
        examples:
          - {text: Add 2 bags to my flight, arguments: {bags: 2}}
          - I need extra luggage
          - {text: أضف 3 حقائب لرحلتي, arguments: {bags: 3}}
        input:
          properties:
            trip: *trip
            bags: {type: integer, minimum: 1, x-title: {en: number of bags, ar: عدد الحقائب}}
          required: [trip, bags]
        depends: *pick_a_trip
        http: {method: POST, path: "/trips/{trip}/bags"}
        reply: {en: "Added. Bags on your trip to {to}: {bags}.", ar: "تمت الإضافة. حقائبك إلى {to}: {bags}."}
        facts:
          <<: *the_trip
          member: get_member
        rules:
          - *still_ahead
          - require: 'facts.trip.bags + args.bags <= facts.trip.travellers * (facts.member.tier == "gold" ? 3 : 2)'
            reason:
              en: Each traveller may check two bags, or three with gold membership.
              ar: لكل مسافر حقيبتان، أو ثلاث مع العضوية الذهبية.

      claim_voucher:
        title: {en: Claim for a delay, ar: تعويض عن تأخير}
        description: Give a voucher as compensation for a delayed flight.
        examples:
          - {text: I want a voucher of 150 for the delay, arguments: {amount: 150}}
          - My flight was late and I want compensation
          - {text: أريد تعويض 150 عن تأخير رحلتي, arguments: {amount: 150}}
        input:
          properties:
            trip: *trip
            amount: {type: number, exclusiveMinimum: 0, x-title: {en: amount, ar: المبلغ}}
          required: [trip, amount]
        depends: *pick_a_trip
        http: {method: POST, path: "/trips/{trip}/voucher"}
        reply: {en: "You have a voucher for {voucher} AED.", ar: "لديك قسيمة بقيمة {voucher} درهم."}
        facts: *the_trip
        rules:
          - require: facts.trip.delay_minutes / 60 >= 3
            reason: {en: Vouchers are for delays of three hours or more., ar: القسائم للتأخير ثلاث ساعات فأكثر.}
          # Earlier vouchers count, so that a claim cannot be split to slip under a limit.
          - require: facts.trip.voucher + args.amount <= facts.trip.price / 2
            reason: {en: Vouchers can reach half of what you paid., ar: لا تتجاوز القسائم نصف ما دفعت.}
          - when: facts.trip.voucher + args.amount > 200 * facts.trip.travellers
            approval: supervisor
