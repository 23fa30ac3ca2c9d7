# A tutoring centre whose free times depend on the tutor, routed by words. Model-written.
version: 1
routing: {encoder: none}
services:
  centre:
    base_url: http://127.0.0.1:9
    tools:
      tutors:
        description: List the tutors.
        examples: ["Who are your tutors?", من هم المدرسون؟]
        http: {path: /tutors}
      free_times:
        description: List a tutor's free times on a day.
        examples: ["When is the tutor free tomorrow?", Show available slots, ما هي الأوقات المتاحة؟]
        input: {properties: {tutor_id: {type: string}, date: &date {type: string, format: date}}, required: [tutor_id, date]}
        depends: {tutor_id: &tutor {tool: tutors, label: "{name}"}}
        http: {path: /times}
      book_lesson:
        description: Book a lesson.
        examples: [Book a lesson, I'd like a lesson tomorrow at 10, احجز لي درس]
        input: {properties: {tutor_id: {type: string}, slot_id: {type: string}}, required: [tutor_id, slot_id]}
        depends: {tutor_id: *tutor, slot_id: &slot {tool: free_times, label: "{starts}"}}
        http: {method: POST, path: /lessons}
      my_lessons:
        description: List the student's lessons and their status.
        examples: [Show my lessons, "When is my next lesson?", ما هي دروسي؟]
        http: {path: /lessons}
      move_lesson:
        description: Move a lesson.
        examples: [Reschedule my lesson, Move my lesson to Sunday at 3, غير موعد درسي]
        input:
          properties: {lesson_id: {type: integer}, date: {type: string, format: date, x-title: new day}}
          required: [lesson_id, date]
        depends: {lesson_id: &lesson {tool: my_lessons, label: "{tutor}, {date}"}}
        http: {method: PATCH, path: "/lessons/{lesson_id}"}
      cancel_lesson:
        description: Cancel a lesson.
        examples: [Cancel my lesson, I can't make it on Monday, ألغ الدرس]
        input: {properties: {lesson_id: {type: integer}}, required: [lesson_id]}
        depends: {lesson_id: *lesson}
        http: {method: DELETE, path: "/lessons/{lesson_id}"}
      book_room:
        description: Reserve a study room.
        examples: [Reserve a study room, I need a room for 2 people, احجز غرفة]
        input:
          properties: {people: {type: integer}, date: *date, time: {type: string, format: time}}
          required: [people, date, time]
        http: {method: POST, path: /rooms}
      return_book:
        description: Return a textbook.
        examples: [I want to return an item, Take a textbook back]
        input: {properties: {reason: {enum: [damaged, wrong_item]}}, required: [reason]}
        http: {method: POST, path: /returns}
      search_books:
        description: Search the textbooks.
        examples: ["Do you sell workbooks?", "What is the price of a textbook?"]
        input: {properties: {q: {type: string}}, required: [q]}
        http: {path: /books}
      report_fault:
        description: Report something broken.
        examples: [The projector is not working, Report a fault, الجهاز وصلني مكسور]
        input: {properties: {problem: {type: string}}, required: [problem]}
        http: {method: POST, path: /faults}
