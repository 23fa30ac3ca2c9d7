"""What a message means for the call that awaits its yes."""

from datetime import datetime

import pytest

from tests.support.workshop import DATE, JOB, NOW, TIME, TOMORROW
from turnout.catalog import Tool
from turnout.conversation.consent.meaning import read_meaning
from turnout.conversation.consent.requests import asks_about_a_write, takes_back, times_asked
from turnout.records import Message

TEXT, COUNT = {"type": "string"}, {"type": "integer"}


def tool(name, description, effect="write", **properties):
    schema = {"type": "object", "properties": properties, "required": list(properties)}
    return Tool(name, "shop", description, schema, effect=effect, confirm=effect == "write")


FREE = tool("free", "List free times", "read", date=DATE)
PRICES = tool("prices", "Tell prices", "read", job=JOB)
BOOK = tool("book", "Book a repair", date=DATE, time=TIME, job=JOB)
CANCEL = tool("cancel_order", "Cancel an order", order=COUNT)
REFUND = tool("refund", "Refund an order", order=COUNT, amount=COUNT)
STAY = tool("reserve", "Reserve a stay", rooms=COUNT, adults=COUNT, breakfast={"type": "boolean"})
TRIP = tool("buy_ticket", "Buy a ticket", from_city=TEXT, to_city=TEXT)
GIVE_BACK = tool("return_items", "Return items", items={"type": "array", "items": TEXT})
ARGUMENTS = {
    BOOK: {"date": TOMORROW, "time": "17:00", "job": "wash"},
    CANCEL: {"order": 1046},
    STAY: {"rooms": 1, "adults": 2, "breakfast": False},
    TRIP: {"from_city": "Amman", "to_city": "Cairo"},
    GIVE_BACK: {"items": ["shirt", "sneakers"]},
}


def meaning(text, asked=BOOK, best=None, **options):
    message = Message(text, datetime.fromisoformat(NOW))
    return read_meaning(message, asked, ARGUMENTS[asked], ranked=[(best, 0.9)] if best else [], **options)


def kinds(texts, *args, **options):
    return {text: meaning(text, *args, **options).kind for text in texts.split("|")}


def all_are(kind, texts, *args, **options):
    assert kinds(texts, *args, **options) == dict.fromkeys(texts.split("|"), kind)


def none_is_yes(texts, *args, **options):
    assert [text for text, kind in kinds(texts, *args, **options).items() if kind == "yes"] == []


@pytest.mark.parametrize(
    "texts",
    [
        "Yes, that's fine with me|sounds good, go on|all of that looks spot on|why not|book it|yes, reserve it please",
        "yesss|yse|corect, thnaks|okkk 👍🏽|👍|yes!! 🎉🚲|ya sure :)",
        "ابشر|أكيد توكل|تمام كده يا باشا|اي والله ثبته|ماشي الحال، يعطيك العافية|واخا مزيان|نعم، أكد الحجز|ليش لا",
        "ee|eh akid|yalla|aywa tamam|na3am|mashi 7abibi|tamam, shukran",
        "5 pm, yes|yes, tomorrow at 5|yes the wash|نعم بكرة الساعة ٥|yes, see you tomorrow",
        "yes, you're a lifesaver|go ahead, my chain has been squeaking all spring|تمام الله يوفقك",
    ],
)
def test_an_answer_that_agrees_and_changes_nothing_is_a_yes(texts):
    all_are("yes", texts)


@pytest.mark.parametrize(
    ("text", "best", "further"),
    [
        ("That's lovely. What does it cost?", PRICES, "What does it cost?"),
        ("yes thats fine where are you", None, "where are you"),
        ("ok, and how much is a tune-up?", PRICES, "and how much is a tune-up?"),
        ("Yes. Tell me if you have parking", None, "Tell me if you have parking"),
        ("yes, and also cancel order 12", CANCEL, "and also cancel order 12"),
        ("yes, also a tune-up on Friday at 3 pm", BOOK, "also a tune-up on Friday at 3 pm"),
        ("ايوه تمام، السعر كام؟", PRICES, "السعر كام؟"),
        ("نعم وكم السعر", PRICES, "وكم السعر"),
    ],
)
def test_a_yes_may_go_on_to_something_else(text, best, further):
    found = meaning(text, best=best)
    assert (found.kind, found.further) == ("yes", further)


@pytest.mark.parametrize(
    "texts",
    [
        "yes, but is there a fee?|ok if it's free|yes when I get paid|نعم بس كم السعر؟|تمام لو مجاني",
        "can you hold on?|is it too late to stop it?|ممكن تستنى؟|hmm, let me think|دقيقة|I'll confirm tomorrow",
        "yes?|yeah right|I guess|ok 🤔|sure :(|I'm good thanks|yes no|ايه ده|يمكن|hmm ok",
        "hmm I'm busy then|something came up|طلع عندي شغل|sent by mistake|keep it|ok I have to go",
    ],
)
def test_a_doubt_a_condition_or_a_postponement_is_a_doubt(texts):
    all_are("doubt", texts, best=FREE)


def test_a_refusal_and_a_change():
    all_are("no", "no|ugh no|no thanks|لا شكرا|la2|👎|never mind")
    all_are("change", "no, 6|make it Friday|Friday would suit me more|is 6 possible instead?|ينفع ٦؟|لا تحجز")
    all_are("change", "and at 6 pm|yes at 6|yes, a tune-up|yes, cancel it|cancel that|نعم الغي الحجز|ok Friday")
    all_are("change", "I want to cancel my order", best=CANCEL)
    none_is_yes("متحجزش|ما تحجز|ماشي مزيان|yes, don't book it|yes, for Dana|yes blue|طيب كم السعر|ok how much is it")
    none_is_yes("Is it free? Then yes|yes, what is free on Friday?|yes and move it to 6|I booked it|yes, why?")


def test_what_is_about_something_else_neither_agrees_nor_holds():
    all_are("aside", "thanks|thanks, see you Friday|I'll see you later|thanks, no more questions|ما تقصر|لا هنت")
    all_are("aside", "how much is a tune-up?|كم سعر الصيانة؟|actually, where are you?", best=PRICES)
    all_are("aside", "also a tune-up on Friday at 3 pm", best=BOOK)


def test_a_yes_to_an_undoing():
    all_are(
        "yes", "yes, cancel it|yes cancel order 1046|نعم أكد الإلغاء|yes cancel it, I don't need it anymore", CANCEL
    )
    all_are("yes", "yes, the headphones", CANCEL, labels={"order": "Headphones (1046)"})
    none_is_yes(
        "cancel|cancel that|cancel order 1046|yes, confirm the order|yes, keep it|yes 1047|yes order it", CANCEL
    )


def test_a_value_that_the_call_has_elsewhere_is_no_restatement():
    all_are("yes", "yes, 2 adults", STAY)
    none_is_yes("yes, 2 rooms|yes 2|yes with breakfast|breakfast would be nice", STAY)
    all_are("yes", "yes, to Cairo", TRIP)
    none_is_yes("yes, to Amman|yes, from Cairo", TRIP)
    none_is_yes("yes the shirt|yes, just the sneakers", GIVE_BACK)


def test_a_transcribed_yes_must_be_unmistakable():
    all_are("yes", "Yes.|Okay, go ahead.|نعم|Yes. Where are you?", transcribed=True)
    none_is_yes("Okay.|Right.|Good.|corect|اي|Um, yes|Yes, you're a lifesaver", transcribed=True)


def test_a_message_with_no_words_agrees_to_nothing():
    none_is_yes("| |...|🚲|?")
    assert not asks_about_a_write("")


def test_a_long_message_is_never_a_yes():
    assert meaning("yes " * 400).kind == "change"


def test_a_question_about_a_write():
    asks = "did you add 5 points?|ok so have you sent it|is it booked?|you added them?|what happens if I cancel?"
    asks += (
        "|can you check if the points were added|هل أضفت ٥ نقاط؟|ضفت النقاط؟|تم الحجز؟|did it go through? if not add 5"
    )
    orders = "add 5 points|can you add 5 points?|did you get my message? add 5 points|ممكن تضيف ٥ نقاط؟|أضف ٥ نقاط|5?"
    assert [text for text in asks.split("|") if not asks_about_a_write(text)] == []
    assert [text for text in orders.split("|") if asks_about_a_write(text)] == []


@pytest.mark.parametrize(
    ("texts", "times"),
    [
        (["add 5 points"], 1),
        (["add 5 points again"], 1),
        (["add 5 points", "thanks"], 1),
        (["add 5 points, don't do it twice"], 1),
        (["add 5 points twice"], 2),
        (["ring the bell three times"], 3),
        (["أضف ٥ نقاط مرتين"], 2),
        (["add 5 points and then another 5"], 2),
        (["add 5 points", "and again"], 2),
        (["add 5 points", "add 5 points"], 2),
    ],
)
def test_how_often_a_write_was_asked_for(texts, times):
    assert times_asked(texts) == times


def test_taking_back_a_call_that_waits_for_approval():
    back = "never mind|cancel the refund|I don't want the refund any more|withdraw my request|cancel that|الغي الطلب"
    kept = "no|thanks|is the refund approved?|cancel order 9|cancel my haircut|refund it quickly|don't forget my refund"
    arguments = {"order": 7, "amount": 900}
    assert [text for text in back.split("|") if not takes_back(text, REFUND, arguments)] == []
    assert [text for text in kept.split("|") if takes_back(text, REFUND, arguments)] == []


@pytest.mark.parametrize("text", ["forget the refund", "forget about the refund", "skip the refund", "انسى الاسترجاع"])
def test_a_waiting_call_is_taken_back_by_its_name(text):
    assert takes_back(text, REFUND, {"order": 7, "amount": 900}, by_name=True)


def test_by_name_a_bare_withdrawal_or_a_reminder_takes_nothing_back():
    for text in ("never mind", "don't forget the refund", "لا تنسى الاسترجاع"):
        assert not takes_back(text, REFUND, {"order": 7, "amount": 900}, by_name=True), text


def test_a_word_that_is_english_too_agrees_only_to_a_question_in_arabic():
    assert (meaning("ah", language="ar").kind, meaning("ah").kind) == ("yes", "aside")


def test_make_it_corrects_unless_it_ends_a_polite_order():
    all_are("yes", "Yes, that is right. Please make it.")
    none_is_yes("yes, make it|yes please make it 6|yes please make it. 6 pm|yes please make it longer")
    none_is_yes("yes please make it", CANCEL)


def test_an_ordinary_word_is_not_mended_into_an_agreement():
    none_is_yes(
        "sell|yes, sell it|grande|yes, grande|content|bill|yes, the inn|اجلي|ايوه الممتاز|ايوه العادي|yes the super"
    )


def test_a_question_about_the_service_may_hold_a_word_of_trouble():
    assert meaning("yes, and do you deliver abroad?", CANCEL).further == "and do you deliver abroad?"


def test_thanks_for_a_write_or_a_report_of_it_asks_for_none():
    told = "thanks for adding 5 points|thank you so much for the 5 points|you added 5 points|شكرا على إضافة ٥ نقاط"
    assert [text for text in told.split("|") if not asks_about_a_write(text)] == []
    asks = "thanks in advance for adding 5 points|thanks for the help, add 5 points|thanks for the help add 5 points"
    asks += "|thanks for adding them and add 5 more|it would be nice if you added 5 points|شكرا على المساعدة أضف ٥ نقاط"
    asks += "|you sent the wrong size|thanks for the help, I lost my card|thanks for the info i want a haircut"
    assert [text for text in asks.split("|") if asks_about_a_write(text)] == []
