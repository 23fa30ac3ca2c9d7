defaults:
  now: 2027-04-04T12:00  # A Sunday.
  results:
    tutors: [{id: t1, name: Samer, subject: mathematics}, {id: t2, name: Lina, subject: chemistry}]
    free_times: [{id: a, starts: "2027-04-05T09:00"}, {id: b, starts: "2027-04-05T15:00"}, {id: c, starts: "2027-04-05T17:00"}]
    my_lessons: [{id: 2044, tutor: Samer, date: "2027-04-06"}, {id: 2058, tutor: Lina, date: "2027-04-08"}]
conversations:
- {name: the other one, turns: [cancel my next lesson, no the other one, "yes"], writes: [&other {tool: cancel_lesson, arguments: {lesson_id: 2058}}]}
- {name: not that one, turns: [cancel my next lesson, not that one, "yes"], writes: [*other]}
- {name: no longer needed, turns: [i no longer need the lesson with lina, "yes"], writes: [*other]}
- {name: moved instead, turns: [cancel my next lesson, can i reschedule instead, friday, "yes"], writes: [&moved {tool: move_lesson, arguments: {lesson_id: 2044, date: 2027-04-09}}]}
- {name: another day is proposed, turns: ["i cant do tuesday for my lesson, can i do friday?", "yes"], writes: [*moved]}
- {name: no and an hour, turns: [book lina tomorrow at 3pm, no 5, "yes"], writes: [&late {tool: book_lesson, arguments: {tutor_id: t2, slot_id: c}}]}
- {name: something later, turns: [book lina tomorrow at 3pm, something later, "yes"], writes: [*late]}
- {name: something earlier, turns: [book lina tomorrow at 3pm, "anything earlier?", "yes"], writes: [&early {tool: book_lesson, arguments: {tutor_id: t2, slot_id: a}}]}
- {name: books from the free times, turns: ["when is lina free tomorrow?", book 9, "yes"], writes: [*early]}
- {name: a yes that repeats the hour of a label, turns: [book lina tomorrow at 9am, yes 9 is good], writes: [*early]}
- {name: whoever, turns: [book a lesson tomorrow at 3pm, whoever, "yes"], writes: [&samer {tool: book_lesson, arguments: {tutor_id: t1, slot_id: b}}]}
- {name: another tutor, turns: [book lina tomorrow at 3pm, another tutor, "yes"], writes: [*samer]}
- {name: by the subject's root, turns: [book a lesson with the mathematician tomorrow at 3pm, "yes"], writes: [*samer]}
- {name: a yes in Arabizi that is also English, turns: [ألغ الدرس 2058, ah], writes: [*other]}
- {name: a result keeps its own names, turns: [{say: show my lessons, expect: {reply: 2027-04-06, reply_lacks: new day}}], writes: []}
- {name: an id with no verb is looked up, turns: [{say: status of 2044, expect: {status: completed, tool: my_lessons}}], writes: []}
- {name: a number near the hour, turns: [reserve a room for 2 people tomorrow at 5pm, make it 6, "yes"], writes: [&room {tool: book_room, arguments: {people: 2, date: 2027-04-05, time: "18:00"}}]}
- {name: a number near the count, turns: [reserve a room for 3 people tomorrow at 6pm, make it 2, "yes"], writes: [*room]}
- {name: a bit later, turns: [reserve a room for 2 people tomorrow at 5pm, {say: a bit later, expect: {missing: [time]}}, 6pm, "yes"], writes: [*room]}
- {name: the day is to change, turns: [احجز غرفة لشخصين بكرة الساعة 6 مساء, {say: غير اليوم, expect: {missing: [date]}}], writes: []}
- {name: the morning is over, turns: [reserve a room for 2 people today at 8, "yes"], writes: [{tool: book_room, arguments: {people: 2, date: 2027-04-04, time: "20:00"}}]}
- {name: a report is its own description, turns: [the projector keeps flickering, "yes"], writes: [{tool: report_fault, arguments: {problem: the projector keeps flickering}}]}
- {name: an order to report is none, turns: [{say: report a fault, expect: {missing: [problem]}}], writes: []}
- {name: a word that only starts like and, turns: [{say: جهاز الدرس وصلني مكسور, expect: {tool: report_fault, reply_lacks: بعد هذا}}], writes: []}
- {name: a word of an enum's value frames nothing, turns: [{say: I want to return an atlas, expect: {tool: return_book}}], writes: []}
- name: a new search forgets the last one
  turns: [{say: "do you sell graph paper?", expect: {tool: search_books, arguments: {q: graph paper}}}, show my lessons, {say: "what is the price of a textbook?", expect: {missing: [q]}}]
