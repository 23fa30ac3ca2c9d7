"""Everything that Turnout says in its own words, in English and in Arabic."""

from collections.abc import Sequence
from datetime import date

from turnout.language import Language

_PHRASES: dict[str, tuple[str, str]] = {
    "yes": ("Yes", "نعم"),
    "no": ("No", "لا"),
    "comma": (", ", "، "),
    "or": ("{first} or {last}", "{first} أو {last}"),
    "and": ("{first} and {last}", "{first} و{last}"),
    "quoted": ("“{text}”", "«{text}»"),
    "empty": ("none", "لا يوجد"),
    "more": ("and {count} more", "و{count} أخرى"),
    # Questions.
    "confirm": ("Please confirm: {request}", "يرجى تأكيد الطلب: {request}"),
    "confirm_end": ("Shall I go ahead? (yes or no)", "هل أتابع؟ (نعم أو لا)"),
    "ask_date": ("For which day?", "في أي يوم؟"),
    "ask_time": ("At what time?", "في أي ساعة؟"),
    "ask_value": ("What is the {name}?", "أحتاج إلى معرفة {name}."),
    "ask_values": ("What are the {name}?", "أحتاج إلى معرفة {name}."),
    "ask_count": ("How many {name}?", "كم عدد {name}؟"),
    "ask_choice": ("Which {name} would you like: {choices}?", "يرجى اختيار {name}: {choices}."),
    "ask_flag": ("{name}: yes or no?", "{name}: نعم أم لا؟"),
    "ask_several": ("I need a few more details:", "أحتاج إلى بعض التفاصيل:"),
    "ask_reading": ("Do you mean {readings}?", "هل تقصد {readings}؟"),
    "ask_selection": ("Which one do you mean?", "أي خيار تقصد؟"),
    "ask_selection_of": (
        "There are {count}. Which one do you mean? If it is not below, describe it.",
        "وجدت {count}. أي خيار تقصد؟ إن لم يكن أدناه فاذكر وصفه.",
    ),
    "ask_in_service": ("What would you like to do in {services}?", "ماذا تريد أن تفعل في {services}؟"),
    "for_example": ("For example: {example}.", "مثال: {example}."),
    "unclear": ("I need the exact {names}.", "أحتاج إلى تحديد {names} بدقة."),
    # Outcomes.
    "write_ok": ("Done: {request}", "تم تنفيذ الطلب: {request}"),
    "write_failed": ("This did not go through: {request}", "تعذّر تنفيذ الطلب: {request}"),
    "write_unknown": (
        "I sent this request but got no answer, so I don't know whether it went through: {request}\n"
        "It needs to be checked, and I won't send it again until it has been.",
        "أرسلت هذا الطلب ولم يصلني رد، فلا أعرف هل تم تنفيذه: {request}\nيلزم التحقق منه، ولن أعيد إرساله قبل ذلك.",
    ),
    "found": ("Here is what I found:", "هذا ما وجدته:"),
    "found_for": ("Here is what I found for {arguments}:", "هذا ما وجدته بخصوص {arguments}:"),
    "found_nothing": ("I found nothing.", "لم أجد شيئًا."),
    "found_nothing_for": ("I found nothing for {arguments}.", "لم أجد شيئًا بخصوص {arguments}."),
    "no_match": ("I found nothing that matches, so I did nothing.", "لم أجد ما يطابق طلبك، فلم أنفّذ شيئًا."),
    "failed_because": ("Sorry, that didn't work: {reason}", "عذرًا، تعذّر ذلك: {reason}"),
    "too_late": (
        "That was already done, and I have no way to change it here.",
        "سبق تنفيذ ذلك، ولا أملك طريقة لتغييره من هنا.",
    ),
    "too_late_to_stop": ("That was already done before I could stop it.", "سبق تنفيذ ذلك قبل أن أتمكن من إيقافه."),
    "declined": ("All right, I won't do that.", "حسنًا، لن أنفّذ ذلك."),
    "on_hold": (
        "All right, I haven't done it. Tell me if you want to change something or go ahead.",
        "حسنًا، لم أنفّذ الطلب. أخبرني إن أردت تغيير شيء أو المتابعة.",
    ),
    "already_done": ("That is already done, so I haven't repeated it.", "سبق تنفيذ ذلك، فلم أكرره."),
    "dropped": ("All right, I've dropped that request.", "حسنًا، صرفت النظر عن ذلك الطلب."),
    "withdrawn": ("I held that back, as you wrote again.", "أوقفت ذلك الطلب لأنك أرسلت رسالة بعده."),
    "confirmation_closed": (
        "That question is no longer open, so I did nothing.",
        "ذلك السؤال لم يعد قائمًا، فلم أنفّذ شيئًا.",
    ),
    "already_unknown": (
        "The same request is still being checked, so I won't send it again.",
        "الطلب نفسه ما زال قيد التحقق، فلن أرسله مرة أخرى.",
    ),
    # Words alone.
    "greeting": ("Hello! How can I help?", "أهلًا وسهلًا! كيف أساعدك؟"),
    "thanks": ("You're welcome!", "العفو!"),
    "praise": ("That's good to hear, thank you!", "يسعدنا ذلك، شكرًا لك!"),
    "goodbye": ("Goodbye!", "مع السلامة!"),
    "acknowledgement": ("All right. Tell me if you need anything.", "حسنًا. أخبرني إن احتجت إلى شيء."),
    "cannot": ("Sorry, I can't help with that.", "عذرًا، لا أستطيع المساعدة في ذلك."),
    "cannot_rest": ("I can't help with the rest of your message.", "لا أستطيع المساعدة في بقية رسالتك."),
    "not_understood": ("Sorry, I didn't understand that.", "عذرًا، لم أفهم ذلك."),
    "abilities": ("Here is what I can help with:", "يمكنني مساعدتك في طلبات مثل:"),
    "no_abilities": ("There is nothing that I can do for you here.", "لا يوجد ما يمكنني تنفيذه لك هنا."),
    "still_open": ("Your earlier request is still open: {request}.", "طلبك السابق ما زال مفتوحًا: {request}."),
    "unsupported_media": (
        "I can only read text. Could you type your message?",
        "أستطيع قراءة النصوص فقط. هل يمكنك كتابة رسالتك؟",
    ),
    # Errors.
    "error": ("Sorry, something went wrong. Please try again.", "عذرًا، حدث خطأ. يرجى المحاولة مرة أخرى."),
    "error_after_write": (
        "That is done, but something went wrong afterwards, so I did nothing more.",
        "تم ذلك، لكن حدث خطأ بعده، فلم أنفّذ شيئًا آخر.",
    ),
    "error_slow": (
        "Sorry, that took too long and I had to stop. Please try again.",
        "عذرًا، استغرق ذلك وقتًا طويلًا فتوقفت. يرجى المحاولة مرة أخرى.",
    ),
    "error_unreachable": (
        "Sorry, I can't reach that service right now. Please try again later.",
        "عذرًا، لا أستطيع الوصول إلى الخدمة الآن. يرجى المحاولة لاحقًا.",
    ),
    "error_tool": ("Sorry, the service could not do that.", "عذرًا، لم تتمكن الخدمة من تنفيذ ذلك."),
    "error_answer": ("Sorry, I couldn't read the service's answer.", "عذرًا، لم أتمكن من قراءة رد الخدمة."),
    "error_unknown": (
        "I got no answer, so I don't know whether that went through. I won't send it again until it has been checked.",
        "لم يصلني رد، فلا أعرف هل تم تنفيذ ذلك. لن أعيد إرساله قبل التحقق منه.",
    ),
    "error_permission": ("Sorry, you don't have permission for that.", "عذرًا، ليست لديك صلاحية لذلك."),
    "error_details": (
        "Sorry, I can't use those details. Please check them and try again.",
        "عذرًا، لا يمكنني استخدام هذه البيانات. يرجى مراجعتها والمحاولة مرة أخرى.",
    ),
    "error_secret": (
        "Sorry, I can't take passwords, keys or tokens in a chat.",
        "عذرًا، لا أقبل كلمات المرور أو المفاتيح السرية في المحادثة.",
    ),
    "error_expired": (
        "That confirmation has expired, so I did nothing. Please ask again if you still want it.",
        "انتهت مهلة التأكيد، فلم أنفّذ شيئًا. أعد طلبك إن كنت ما زلت تريده.",
    ),
    "error_steps": (
        "Sorry, I couldn't finish all of that. Please ask for one thing at a time.",
        "عذرًا، لم أتمكن من إكمال كل ذلك. يرجى طلب شيء واحد في كل مرة.",
    ),
    "error_empty": ("Your message was empty. What would you like?", "وصلت رسالتك فارغة. ماذا تريد؟"),
    "error_long": ("That message is too long. Could you shorten it?", "الرسالة طويلة جدًا. هل يمكنك اختصارها؟"),
    "error_busy": (
        "I'm still working through your earlier messages. Please send that again in a moment.",
        "ما زلت أعالج رسائلك السابقة. يرجى إعادة الإرسال بعد قليل.",
    ),
}

_WEEKDAYS = {
    "en": ("Monday", "Tuesday", "Wednesday", "Thursday", "Friday", "Saturday", "Sunday"),
    "ar": ("الاثنين", "الثلاثاء", "الأربعاء", "الخميس", "الجمعة", "السبت", "الأحد"),
}


def phrase(key: str, language: Language, **values: object) -> str:
    english, arabic = _PHRASES[key]
    return (arabic if language == "ar" else english).format(**values)


def listed(items: Sequence[str], language: Language, conjunction: str = "and") -> str:
    """`a, b and c`, or with the conjunction `or`, `a, b or c`."""
    if len(items) < 2:
        return "".join(items)
    return phrase(conjunction, language, first=phrase("comma", language).join(items[:-1]), last=items[-1])


def weekday(day: date, language: Language) -> str:
    return _WEEKDAYS[language][day.weekday()]
