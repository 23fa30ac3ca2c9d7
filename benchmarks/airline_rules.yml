# The recorded airline's policy as rules, for `benchmarks.tasks`. Its API tells nothing of a flight's status or of why
# a customer cancels, so the parts of the policy that turn on those are left out.

book_reservation:
  facts:
    user: {tool: get_user_details, arguments: {user_id: args.user_id}}
  rules:
    - require: size(args.passengers) <= 5
      reason: One reservation takes up to five passengers.
    - require: >
        args.payment_methods.filter(p, p.payment_id.startsWith("certificate")).size() <= 1
        && args.payment_methods.filter(p, p.payment_id.startsWith("credit_card")).size() <= 1
        && args.payment_methods.filter(p, p.payment_id.startsWith("gift_card")).size() <= 3
      reason: You can pay with one certificate, one credit card and three gift cards at most.
    - require: args.payment_methods.all(p, p.payment_id in facts.user.payment_methods)
      reason: That way of paying is not in your profile.
    - require: >
        args.nonfree_baggages == max(0, args.total_baggages - size(args.passengers) * {
          "regular": {"basic_economy": 0, "economy": 1, "business": 2},
          "silver": {"basic_economy": 1, "economy": 2, "business": 3},
          "gold": {"basic_economy": 2, "economy": 3, "business": 3}
        }[facts.user.membership][args.cabin])
      reason: The number of paid bags does not match your allowance.

update_reservation_flights:
  facts: &trip_and_user
    trip: {tool: get_reservation_details, arguments: {reservation_id: args.reservation_id}}
    user: {tool: get_user_details, arguments: {user_id: facts.trip.user_id}}
  rules:
    - when: facts.trip.cabin == "basic_economy"
      require: args.flights.map(f, f.flight_number + f.date) == facts.trip.flights.map(f, f.flight_number + f.date)
      reason: The flights of a basic economy ticket cannot be changed.
    - require: args.payment_id in facts.user.payment_methods && !args.payment_id.startsWith("certificate")
      reason: A change is paid with a gift card or a credit card from your profile.

update_reservation_baggages:
  facts: *trip_and_user
  rules:
    - require: args.total_baggages >= facts.trip.total_baggages
      reason: Bags can be added, and not removed.
    - require: >
        args.nonfree_baggages == max(0, args.total_baggages - size(facts.trip.passengers) * {
          "regular": {"basic_economy": 0, "economy": 1, "business": 2},
          "silver": {"basic_economy": 1, "economy": 2, "business": 3},
          "gold": {"basic_economy": 2, "economy": 3, "business": 3}
        }[facts.user.membership][facts.trip.cabin])
      reason: The number of paid bags does not match your allowance.

update_reservation_passengers:
  facts: &trip
    trip: {tool: get_reservation_details, arguments: {reservation_id: args.reservation_id}}
  rules:
    - require: size(args.passengers) == size(facts.trip.passengers)
      reason: The number of passengers cannot change.

cancel_reservation:
  facts: *trip
  rules:
    - require: facts.trip.flights.all(f, timestamp(f.date) + duration("24h") > now)
      reason: Part of this trip has been flown.
    - require: >
        now - timestamp(facts.trip.created_at) <= duration("24h")
        || facts.trip.cabin == "business" || facts.trip.insurance == "yes"
      reason: After the first day, an economy ticket can be cancelled only with insurance.

send_certificate:
  rules:
    - require: args.amount % 50 == 0 && args.amount <= 500
      reason: A certificate is 50 or 100 dollars for each passenger.
