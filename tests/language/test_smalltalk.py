import pytest

from turnout.language import cues
from turnout.language.smalltalk import asks_for_help, read_small_talk, without_small_talk

TALK = {
    "greeting": ["Hello there!", "good evening, how are you?", "مرحبا", "وعليكم السلام ورحمة الله", "هلا والله"],
    "thanks": ["thanks for sorting the bike", "No, that's all. Thank you!", "شكرًا", "الله يعطيك العافية"],
    "praise": ["the repair was really great", "you guys are the best", "الصيانة كانت ممتازة"],
    "goodbye": ["thanks, bye", "see you on Friday!", "مع السلامة", "نشوفكم بكرة ان شاء الله"],
    "acknowledgement": ["ok", "👍", "تمام"],
}
REQUESTS = [
    "hi, book a wash",
    "thanks, and what are your hours?",
    "great, cancel R-7",
    "great book it",
    "the wash was great, I want another",
    "the repair was not good",
    "which tyres are the best?",
    "no, tomorrow",
    "ok Friday",
    "can I see you tomorrow?",
    "السلام عليكم، أبي موعد",
    "شكرا بس كم السعر",
    "لا، بكرة",
    "Dana",
]


@pytest.mark.parametrize(("text", "kind"), [(text, kind) for kind, texts in TALK.items() for text in texts])
def test_a_courtesy_is_recognised(text, kind):
    assert read_small_talk(text) == kind


@pytest.mark.parametrize("text", REQUESTS)
def test_a_courtesy_does_not_hide_a_request_or_a_value(text):
    assert read_small_talk(text) is None


def test_courtesies_around_a_request_can_be_taken_off():
    assert without_small_talk("Hi! Any slots today? Thanks a lot") == "Any slots today?"


def test_asking_for_help_is_not_asking_for_help_with_something():
    assert asks_for_help("Hi, what can you do?")
    assert asks_for_help("وش تقدر تسوي؟")
    assert not asks_for_help("help me move my repair")


@pytest.mark.parametrize(
    ("text", "rest"),
    [
        ("Never mind, what are your hours?", "what are your hours?"),
        ("oh, forget it", ""),
        ("never mind the wash, show my repairs", "show my repairs"),
        ("leave it at 5", None),
        ("no need to move it", None),
        ("خلاص اِنْسَ الموضوع، متى تفتحون؟", "متى تفتحون؟"),
        ("remind me so that I don't forget it", None),
    ],
)
def test_what_follows_giving_up(text, rest):
    assert cues.after_giving_up(text) == rest


def test_calling_off_names_nothing_else():
    assert all(map(cues.calls_off, ["cancel that", "actually, stop", "الغيه لو سمحت"]))
    assert not any(map(cues.calls_off, ["cancel R-7", "cancel my repair", "الغي موعدي"]))
