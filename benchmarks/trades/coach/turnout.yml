# An intercity coach company, with five examples a tool. Model-written.
version: 1
timezone: Asia/Amman
handoff: {}
services:
  coach:
    description: Intercity coaches.
    base_url: http://127.0.0.1:9
    documents: [travel.md]
    answers:
      station:
        examples: ["Where is the station?", "Where do the buses leave from?", Send me your location, أين المحطة؟, من وين يطلع الباص؟]
        reply: {en: Our coaches leave from the Seventh Circle., ar: تنطلق حافلاتنا من الدوار السابع.}
    tools:
      departures:
        description: List the coaches to a city on a day.
        examples: ["What time are the buses to Aqaba tomorrow?", Timetable for Petra, "Is there a coach to Irbid on Friday?", ما هي مواعيد الباصات إلى العقبة؟, متى الرحلات إلى إربد غدا؟]
        input:
          properties:
            city: &city
              enum: [aqaba, petra, irbid, jerash]
              x-title: {en: destination, ar: الوجهة}
              x-labels:
                aqaba: {en: Aqaba, ar: العقبة}
                petra: {en: Petra, ar: البتراء}
                irbid: {en: Irbid, ar: إربد}
                jerash: {en: Jerash, ar: جرش}
            date: &date {type: string, format: date, x-title: {en: day, ar: اليوم}}
          required: [city, date]
        http: {path: /departures}
      buy_ticket:
        title: {en: Book seats, ar: حجز مقاعد}
        description: Book seats on a coach.
        examples: [Book a ticket to Aqaba, I need 2 seats to Petra tomorrow, Reserve a seat on the 7 am bus, أريد حجز تذكرة إلى العقبة, احجز مقعدين إلى إربد]
        input:
          properties:
            city: *city
            date: *date
            departure_id: {type: string, x-title: {en: departure, ar: الرحلة}}
            seats: {type: integer, minimum: 1, maximum: 9, x-title: {en: seats, ar: المقاعد}}
          required: [city, date, departure_id, seats]
        depends:
          departure_id: {tool: departures, label: "{time}, {class}"}
        http: {method: POST, path: /tickets}
      my_tickets:
        description: List the customer's tickets.
        examples: [Show my tickets, "When is my trip?", "What did I book?", اعرض تذاكري, متى رحلتي؟]
        http: {path: /tickets}
      refund_ticket:
        title: {en: Refund a ticket, ar: استرداد تذكرة}
        description: Cancel a ticket and refund it.
        examples: [Cancel my ticket, I want my money back for the trip, I am not travelling any more, ألغ تذكرتي, أريد استرجاع ثمن التذكرة]
        input: {properties: {ticket_id: {type: string}}, required: [ticket_id]}
        depends:
          ticket_id: &ticket {tool: my_tickets, where: {status: booked}, label: "{id}: {city}, {date}"}
        http: {method: DELETE, path: "/tickets/{ticket_id}"}
      move_ticket:
        title: {en: Change the day, ar: تغيير يوم السفر}
        description: Move a ticket to another day.
        examples: [Change my ticket to Friday, Postpone my trip, I want to travel on another day, غير موعد تذكرتي, أجل رحلتي إلى الأحد]
        input: {properties: {ticket_id: {type: string}, date: *date}, required: [ticket_id, date]}
        depends: {ticket_id: *ticket}
        http: {method: PATCH, path: "/tickets/{ticket_id}"}
      add_luggage:
        title: {en: Add luggage, ar: إضافة حقائب}
        description: Add extra suitcases to a ticket.
        examples: [Add a suitcase, I have 2 extra bags, Extra luggage on my ticket, أضف حقيبة, معي شنط زيادة]
        input:
          properties:
            ticket_id: {type: string}
            bags: {type: integer, minimum: 1, maximum: 4, x-title: {en: suitcases, ar: الحقائب}}
          required: [ticket_id, bags]
        depends: {ticket_id: *ticket}
        http: {method: POST, path: /luggage}
      lost_property:
        title: {en: Report lost property, ar: بلاغ عن مفقودات}
        description: Report something that was left on a coach, and get a call back.
        examples: [I left my jacket on the bus, I lost something on the coach, Lost and found, نسيت غرضا في الباص, ضاعت محفظتي في الحافلة]
        input:
          properties:
            phone: {type: string, format: phone, x-title: {en: phone number, ar: رقم الهاتف}}
          required: [phone]
        http: {method: POST, path: /lost}
