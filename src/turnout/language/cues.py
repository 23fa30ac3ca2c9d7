"""The small words that say how a message relates to what came before it."""

import re

from turnout.language.en.common import Common
from turnout.language.packs import heard
from turnout.language.packs import phrases as phrases
from turnout.language.packs import vocabulary as vocabulary
from turnout.language.text import normalize, origins
from turnout.language.words import words


def spoken(text: str) -> str:
    """The normalised words alone, one space apart. The patterns of `phrases` are matched against this."""
    return " ".join(words(text))


FILLERS = heard(Common).fillers

_CLAUSE_END = re.compile(r"(?:[!?;،؟؛\n]|[.,](?!\w))+\s*|\s(?=(?:but|بس|لكن)\s)", re.IGNORECASE)
_JOINT = re.compile(
    r"(?<=[?؟!;؛\n])\s*(?=\w)|(?<=\w\w\.)\s+|\s(?=(?:and|also|then|plus|ثم|كمان|بعدين)\b)|\s(?=و(?!ش\b|قت|ين\b|رن))",
    re.IGNORECASE,
)
_QUESTION = phrases(
    "^(?:and |also |so |but )?(?:what|when|where|which|who|why|how|is|are|do|does|did|can|could|will|would|any)",
    "^و?(?:هل|ما|ماذا|متى|امتى|ايمتى|كم|بكم|بكام|كام|قديش|كيف|وين|اين|فين|وش|ايش|شو|شنو|ليش|مين|فيه)",
)
_REQUEST = phrases(
    "please|pls|want|need|like to|d like|(?:can|could|would) (?:you|i|we)|another|again|show|tell|give|send|find",
    "و?(?:ابي|ابغى|ابغا|اريد|بدي|عايزة?|عاوزة?|ممكن|احتاج|ارجو|ودي|اعرض|ورني|وريني|عطني|اعطني|ارسل)|لو سمحت",
)
_QUESTION_WORD = phrases("what|when|which|how|where|متى|امتى|ايمتى|كم|بكم|بكام|كام|قديش|اديش|وش|ايش|شو|شنو|هل")
_WISH = phrases(
    "(?:can|could|would|will|may|shall) (?:you|u|i|we)|please|pls|want|need|like to|d like|possible|how (?:do i|about)",
    "ممكن|يمكن\\w*|فيك|فيني|ب?تقدر\\w*|ب?اقدر|بقدر|ينفع|يصير|لو سمحت|ابي|ابغى|بدي|عايزة?|اريد",
)
_SUBJECT = phrases("^(?:and )?(?:i|we|my|our|it|this|that|there|the|he|she|they)|^و?(?:انا|عندي|لدي|عندنا|صار|كان)")
_GIVING_UP = phrases(
    "never ?mind(?: that| it)?|nvm|forget (?:about )?(?:it|that|this)|(?:scratch|scrap|ignore|disregard) (?:it|that)",
    "(?:i ve |i have |i )?changed my mind|start over|انسى? (?:الموضوع|الامر)|لا يهم|غيرت رايي?",
)
# These also open other sentences, such as "leave it at 5" or "بلاش تلغي", so they count only as a whole clause.
_GIVING_UP_ALONE = phrases(
    "(?:leave|skip) it|don ?t bother|no need|انسى?|انساه?ا?|مو مهم|مش مهم|لا عليك|ما عليك|لا داعي|ما في داعي",
    "مفيش داعي|بلاش|بطلت|هونت|اتركها?|سيبك|فكك|طنش",
)
_ITS_OBJECT = re.compile(r"(?:the|my|about)\s[^,.;!?\n]*", re.IGNORECASE)
_PAUSES = " ,.!;:-،؛\n"
_CALLING_OFF = phrases("cancel|stop|abort|drop|undo|الغ[يه]?(?:ها?)?|الغاء|كنسل(?:ها?)?|وقف|توقف")
_THE_REQUEST = vocabulary("request everything all whole thing الطلب طلبي الموضوع ذلك كل شي")
_CORRECTION = phrases(
    "^(?:no|nope|wait|sorry|oops)|actually|instead|rather|i meant?|make (?:it|that)|(?:change|switch) (?:it|that)",
    "^(?:لا|لأ|عفوا|لحظة)|قصدي|اقصد|بدلا?|بدال|بالاحرى|خلي?ها?|اجعلها?|غيرها?",
)
_CHANGE = phrases(
    "change|different|another|other|wrong|edit",
    "[ان]?غيري?|تغيير|[ان]?عدل|تعديل|[ان]?بدل|[ثت]انية?|اخرى?|مختلفة?|غلط|خطا",
)
_PERIODS = vocabulary("يوم الساعة")  # Fillers beside a value, and a parameter's name without one.
_ADDITION = phrases(
    "^(?:and|plus)|also|too|as well|another|^و(?!ش\\b|قت|ين\\b|رن|لا\\b|الله)\\w*|و?كمان|و?ايضا|برض[هو]"
)
_AGAIN = phrases(
    "again|retry|once more|one more time|repeat|redo",
    "(?:حاول|جرب|اعد|عيد|كرر)ي?(?:ها?)?|المحاولة|مرة (?:ثانية|تانية|اخرى|كمان)|كمان مرة|مجددا|من جديد|تاني",
)
_RESUMING = phrases("continue|go on|carry on|go ahead|proceed|resume|back|where were we|[نا]?كملي?|تابع|استمر|نرجع")
_REFERENCE = phrases(
    "it|that|this|them|same|one|هذا|هذه|ذلك|ده|دي|هاد|هالحجز|نفس\\w*",
    "(?!ال|لل|بال)\\w{3,}ها?",  # An attached pronoun: "الغيه", "انقلها".
)


def clauses(text: str) -> list[str]:
    """The stretches between punctuation marks, each with its own marks."""
    return _cut(text, _CLAUSE_END)


def possible_requests(text: str) -> list[str]:
    """The text cut wherever a second request could start: at a new sentence, and before "and"."""
    return _cut(text, _JOINT)


def _cut(text: str, joint: re.Pattern[str]) -> list[str]:
    ends = [*(match.end() for match in joint.finditer(text)), len(text)]
    parts = (text[start:end] for start, end in zip([0, *ends], ends, strict=False))
    return [part for part in parts if words(part)]


def is_question(text: str) -> bool:
    return "?" in text or "؟" in text or bool(_QUESTION.search(spoken(text)))


def asks_for_something(text: str) -> bool:
    return is_question(text) or bool(_REQUEST.search(spoken(text)))


def is_inquiry(text: str) -> bool:
    """A question that asks to be told something, where "can you move it?" asks for a deed."""
    said = spoken(text)
    return (is_question(text) or bool(_QUESTION_WORD.search(said))) and not _WISH.search(said)


def is_statement(text: str) -> bool:
    """Tells of the speaker or of some thing, where a request would ask or command."""
    return bool(_SUBJECT.search(spoken(text))) and not asks_for_something(text)


def after_giving_up(text: str) -> str | None:
    """What follows an opening "never mind", which may be nothing. None if the message does not open so."""
    # Blanking the punctuation keeps positions, and the phrases still match across an apostrophe.
    said = re.sub(r"\W", " ", normalize(text))
    match = _GIVING_UP.search(said) or _GIVING_UP_ALONE.search(said)
    if match is None or not FILLERS.issuperset(said[: match.start()].split()):
        return None
    rest = text[origins(text)[match.end()] :].lstrip(" ")
    if match.re is _GIVING_UP_ALONE and rest[:1].isalnum():
        return None
    if given_up := _ITS_OBJECT.match(rest):
        rest = rest[given_up.end() :]
    return rest.lstrip(_PAUSES)


def calls_off(text: str) -> bool:
    """ "Cancel that" and "stop", with nothing to say what else could be meant."""
    rest, found = _CALLING_OFF.subn(" ", spoken(text))
    return bool(found) and (FILLERS | _THE_REQUEST).issuperset(rest.split())


def wants_changed(text: str) -> list[str]:
    """The words for what is to change, in "change the time" or "another day". No value has been given yet."""
    rest, found = _CHANGE.subn(" ", spoken(text))
    return [word for word in rest.split() if word in _PERIODS or word not in FILLERS] if found else []


def corrects(text: str) -> bool:
    return bool(_CORRECTION.search(spoken(text)))


def adds(text: str) -> bool:
    """ "And on Sunday?", "a massage too": something beside what was asked, not in its place."""
    return bool(_ADDITION.search(spoken(text))) and not corrects(text)


def asks_again(text: str) -> bool:
    return _says_only(_AGAIN, text)


def resumes(text: str) -> bool:
    return _says_only(_RESUMING, text)


def refers_back(text: str) -> bool:
    return bool(_REFERENCE.search(spoken(text)))


def _says_only(pattern: re.Pattern[str], text: str) -> bool:
    rest, found = pattern.subn(" ", spoken(text))
    return bool(found) and FILLERS.issuperset(rest.split())
