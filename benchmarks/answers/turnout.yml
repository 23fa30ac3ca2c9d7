# A salon that also has a shop and a wallet. The benchmark answers every call itself.
version: 1
services:
  salon:
    description: Appointments, orders and payments.
    tools:
      book:
        title: {en: Book an appointment, ar: حجز موعد}
        description: Book an appointment.
        examples: [Book a haircut on Friday at 4, I want an appointment, Reserve a massage, احجز لي موعد, أبغى موعد حلاقة بكرة]
        input:
          properties:
            service:
              enum: [haircut, massage]
              x-labels: {haircut: {ar: [حلاقة, قص شعر]}, massage: {ar: [مساج]}}
            date: {type: string, format: date}
            time: {type: string, format: time}
            name: {type: string, description: The customer's name}
          required: [service, date, time]
        http: {method: POST, path: /bookings}
      cancel:
        title: {en: Cancel a booking, ar: إلغاء حجز}
        description: Cancel a booking.
        examples: [Cancel B-1042, Cancel my booking, Call off my appointment, ألغي حجزي, أبغى ألغي الموعد]
        input: {properties: {booking_id: {type: string, pattern: "^B-[0-9]+$"}}, required: [booking_id]}
        http: {method: POST, path: /cancellations}
      send_money:
        title: {en: Send money, ar: تحويل مبلغ}
        description: Send money to a person.
        examples:
          - {text: Send 50 to Lina, arguments: {amount: 50, recipient: Lina}}
          - {text: Transfer 200 riyals to Sami, arguments: {amount: 200, recipient: Sami}}
          - {text: حول ١٠٠ ريال لخالد, arguments: {amount: 100, recipient: خالد}}
          - I want to make a transfer
          - أبغى أحول فلوس
        input: {properties: {amount: {type: number}, recipient: {type: string}}, required: [amount, recipient]}
        http: {method: POST, path: /transfers}
      freeze_card:
        title: {en: Freeze your card, ar: إيقاف البطاقة}
        description: Freeze the customer's card.
        examples: [Freeze my card, I lost my card, Block the card, أوقف بطاقتي, جمد البطاقة]
        http: {method: POST, path: /card/freeze}
      bookings:
        description: List the customer's bookings.
        examples: [Show my bookings, "When is my appointment?", "What have I booked?", اعرض حجوزاتي, متى موعدي؟]
        http: {path: /bookings}
      prices:
        description: Tell the prices.
        examples: ["How much is a haircut?", "What does it cost?", Price list, كم السعر؟, بكام المساج؟]
        http: {path: /prices}
      hours:
        description: Tell the opening hours.
        examples: ["When do you close?", "Are you open on Friday?", Opening hours, ما هي ساعات العمل؟, متى تفتحون؟]
        http: {path: /hours}
      location:
        description: Tell the address, and where to park.
        examples: ["Where are you?", "What's your address?", "Is there parking?", وين موقعكم؟, ما هو العنوان؟]
        http: {path: /location}
      balance:
        description: Tell the wallet's balance.
        examples: ["What's my balance?", "How much money do I have?", Show my balance, كم رصيدي؟, كم باقي في حسابي؟]
        http: {path: /balance}
