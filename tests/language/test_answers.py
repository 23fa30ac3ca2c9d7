import pytest

from turnout.language.answers import objects, read_answer
from turnout.language.detect import detect_language

YES = ["yes", "Yes!", "yesss", "yes please", "ok", "OK, thanks", "sure, go ahead", "that’s right", "👍", "👍🏽", "✔️"]
YES += ["نعم", "نَعَمْ", "أيوه", "ايوا", "تمام", "تماااام", "اي نعم", "نعم من فضلك", "خلاص موافق", "\u200fأكيد."]
NO = [
    "no",
    "No thanks",
    "nope",
    "noo",
    "sorry, no",
    "never mind",
    "👎",
    "لا",
    "لأ",
    "لا خلاص",
    "مش موافق",
    "لا، لا تأكد",
]
NEITHER = ["", "...", "thanks", "شكرا", "خلاص", "إن شاء الله", "maybe", "yes?", "نعم؟", "yes but", "Yes but at 5pm"]
NEITHER += ["نعم بس الساعة ٥", "yes no", "not ok", "مو تمام", "yesterday was better", "I can't confirm yet", "yes 6"]
NEITHER += [
    "no, 6",
    "cancel",
    "yes, cancel it",
    "ok wait",
    "yes if it's free",
    "👍👎",
    "yeah right",
    "أي وقت",
]


@pytest.mark.parametrize(("texts", "answer"), [(YES, "yes"), (NO, "no"), (NEITHER, None)])
def test_only_a_plain_answer_counts(texts, answer):
    assert {text: read_answer(text) for text in texts} == dict.fromkeys(texts, answer)


@pytest.mark.parametrize(
    "text",
    ["no, 6", "wait", "ok wait", "oh no", "actually Friday", "yes but not Friday", "لا خلاص", "استنى", "قصدي السبت"],
)
def test_objections(text):
    assert objects(text)


@pytest.mark.parametrize(
    "text",
    [
        *["thanks", "no problem", "can't wait!", "is there no parking?", "actually, where are you?", "yes"],
        *["how long is the wait?", "لا مشكلة", "شكرا ما قصرت", "كم السعر؟"],
    ],
)
def test_what_is_no_objection(text):
    assert not objects(text)


@pytest.mark.parametrize(
    ("language", "texts"),
    [
        ("en", ["hello", "cancel B-1042", "book a haircut under the name سالم", "@حجز prices"]),
        ("ar", ["مرحبا", "الغي B-1042", "ابغى book a massage بكرة", "ok تمام", "@salon كم السعر"]),
        (None, ["", "B-1042", "17:00", "٥", "👍", "5pm", "5 pm", "ok", "desk@salon.example", "https://example.com/a"]),
    ],
)
def test_language_of_a_message(language, texts):
    assert {text: detect_language(text) for text in texts} == dict.fromkeys(texts, language)
