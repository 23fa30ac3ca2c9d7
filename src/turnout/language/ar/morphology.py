"""The Arabic script, and what Arabic writes onto a word. Words here are in normalised spelling."""

import re
from collections.abc import Iterator

LETTER_FORMS = ("أإآٱىیئؤةۀکچگ", "اااايييوههكجق")
AND, TO, ARTICLE, FEMININE = "و", "ل", "ال", "ه"
ONTO = "ع"  # "To" or "on", as the Levant writes it onto a name.
# What is written onto the front of a word, and what is left of the article after it.
PARTICLES = dict.fromkeys(["و", "ف", "ب", "ل", "ع", "وب", "ول"], "") | dict.fromkeys(["لل", "ولل", "هال"], "ال")
# Longest first. Each table is tried once, in order.
PREFIXES = (("و",), ("بال", "كال", "فال", "عال", "هال", "لل", "ال"))
SUFFIXES = (("كم", "هم", "ها", "نا", "تي", "تك", "ي", "ك"), ("ات", "ين", "ون", "يه", "ه", "ا"))
DUALS = ("ين", "تين")  # A feminine noun's dual keeps a letter that its stem has lost.
WORD = re.compile("[ء-ي]{2,}")
LETTER = re.compile("[ء-ي]")
WEAK_LETTERS = re.compile("[اويء]")
ATTACHED_OBJECT = re.compile("(?<=....)(?:لي|لنا|ني)$")
FORM_PREFIX = re.compile("^(?:بت|بن|مت|[تنبم])(?=..)")
ONE_LETTER_PARTICLES = re.compile("^[وف]?[بلك]?(?=[ء-ي]{3})")
_ENDINGS = re.split(" ", "ه ها هم ي و وا يه يها وه وها لي له لها يله يلي ولي هولي هالي لنا ين ات ك كم كن")
PREPOSITIONS = ("ب", "ل", "و")
# A word with "and" written onto it, unlike the everyday words whose own first letter that is.
AFTER_AND = (
    r"و(?!(?:ش|يش|ين|ينه|ينها|ينكم|لا|الله|دي|اي|ايد|الد(?:ي|تي|ه|ها))\b"
    r"|قت|رن|ري|صل|احد|حد[هت]|سط|جب|جع|رق|رد|رش|زن|صف|ضع|ظيف|كيل|قف|عد\b|لد|ثيق|افل|اتس)\w*"
)


def has_and(word: str) -> bool:
    return re.fullmatch(AFTER_AND, word) is not None


def bases(word: str) -> Iterator[str]:
    """What the first word of a phrase may be under short affixes: "قصة شعر" and "أقص شعري" are "قص شعر"."""
    if not word.isascii():
        for prefix in ("", "ا", "ل", "و", "ب", "ن", "ال"):
            for ending in ("", "ه", "ي", "ت"):
                yield word.removeprefix(prefix).removesuffix(ending)


def without_endings(word: str) -> Iterator[str]:
    """What a word may be under the ending of an order, a plural or an object: "ثبتوها".

    Its article stays, because it makes a choice of an adjective: "ممتاز" agrees, and "الممتاز" picks the premium one.
    """
    return (bare for ending in _ENDINGS if word.endswith(ending) and len(bare := word.removesuffix(ending)) > 2)


def without_to(text: str) -> str:
    """ "للرياض" is "الرياض", and "لجدة" is "جدة"."""
    return ARTICLE + text[2:] if text.startswith(TO * 2) else text[1:]


def forbids(negator: str, verb: str) -> bool:
    """ "لا تلغي" and "ما تلغيش" forbid; "ما تكلفة" asks."""
    return verb.startswith("ت") and (negator != "ما" or verb.endswith("ش"))


def compound(owner: str, head: str) -> str | None:
    """The head comes first, without its article: "order date" is "تاريخ الطلب"."""
    return None if " " in head else f"{head.removeprefix(ARTICLE)} {owner}"
