import pytest

from turnout.catalog import Tool
from turnout.catalog.services import Example
from turnout.errors import Code
from turnout.language.detect import detect_language
from turnout.records import Call, Option, Problem
from turnout.replies import wording
from turnout.replies.direction import in_reading_order
from turnout.replies.titles import tool_title

SIZE = {
    "enum": ["s", "l"],
    "x-labels": {"s": {"en": ["small"], "ar": ["صغير"]}, "l": {"en": ["large"], "ar": ["كبير"]}},
}
FIELDS = {"date": {"type": "string", "format": "date"}, "time": {"type": "string"}, "size": SIZE, "note": {}}


def tool(properties=FIELDS, required=(), **more):
    schema = {"type": "object", "properties": properties, "required": list(required)}
    return Tool("order_cake", "bakery", "Order a cake. It is baked overnight.", schema, **more)


def test_a_confirmation_shows_every_argument_exactly():
    arguments = {"size": "l", "time": "17:00", "date": "2031-05-02", "note": "x" * 5000}
    assert wording.ask_confirmation(tool(), arguments, "en").splitlines() == [
        "Please confirm: Order a cake",
        "- Date: Friday 2031-05-02",
        "- Time: 17:00",
        "- Size: large",
        f"- Note: {'x' * 5000}",
        "Shall I go ahead? (yes or no)",
    ]


def test_a_value_cannot_pass_for_another_argument():
    lines = wording.ask_confirmation(tool(), {"note": "hi\n- Size: small"}, "en").splitlines()
    assert "- Size: small" not in lines


def test_an_arabic_confirmation_has_no_english_and_none_of_an_examples_values():
    cake = tool(examples=(Example(text="اطلب لي كعكة يوم السبت"),))
    text = wording.ask_confirmation(cake, {"date": "2031-05-02", "size": "s"}, "ar")
    assert text.splitlines()[:3] == [
        "يرجى تأكيد الطلب: «اطلب لي كعكة»",
        "- التاريخ: الجمعة 2031-05-02",
        "- الحجم: صغير",
    ]


def test_an_example_that_may_hold_free_text_is_no_title():
    cake = tool(required=["note"], examples=(Example(text="اكتب على الكعكة مبروك"),))
    assert tool_title(cake, "ar") == "Order a cake"
    assert tool_title(tool(label={"en": "Cake", "ar": "طلب كعكة"}), "ar") == "طلب كعكة"


@pytest.mark.parametrize(
    ("name", "schema", "english", "arabic"),
    [
        ("date", {"format": "date"}, "For which day?", "في أي يوم؟"),
        ("size", SIZE, "Which size would you like: small or large?", "يرجى اختيار الحجم: صغير أو كبير."),
        ("size", {"anyOf": [SIZE, {"type": "null"}]}, "Which size would you like: small or large?", None),
        ("orderId", {"examples": ["C-1"]}, "What is the order ID? For example: C-1.", None),
        ("name", {"description": "Who picks it up."}, "What is the name (Who picks it up)?", "أحتاج إلى معرفة الاسم."),
        ("x", {"x-title": {"en": "filling", "ar": "الحشوة"}}, "What is the filling?", "أحتاج إلى معرفة الحشوة."),
        ("x", {"x-question": {"en": "Candles?", "ar": "شموع؟"}}, "Candles?", "شموع؟"),
        ("gift", {"type": "boolean"}, "Gift: yes or no?", None),
    ],
)
def test_a_question_comes_from_the_parameter(name, schema, english, arabic):
    assert wording.ask_missing(tool({name: schema}), [name], "en") == english
    assert arabic in (None, wording.ask_missing(tool({name: schema}), [name], "ar"))


def test_a_nested_argument_is_asked_for_by_its_own_schema():
    nested = tool({"cake": {"type": "object", "properties": {"size": SIZE}}})
    assert wording.ask_missing(nested, ["cake.size"], "en") == "Which cake size would you like: small or large?"


def test_options_are_numbered():
    options = [Option("a", "Order"), Option("b", "Refund")]
    assert wording.ask_selection(options, "en") == "Which one do you mean?\n1. Order\n2. Refund"


def test_a_template_that_does_not_fit_falls_back_to_plain_words():
    call = Call("order_cake", {"size": "s"}, outcome="ok", result={"id": "C-1", "size": "s"})
    assert wording.report_call(tool(reply="{size} cake {id}"), call, "en") == "small cake C-1"
    assert wording.report_call(tool(reply="{ref}"), call, "en") == "Done: Order a cake\n- Size: small\n- ID: C-1"


def test_an_empty_read_says_what_was_looked_for():
    call = Call("order_cake", {"size": "s"}, outcome="ok", result={"size": "s", "cakes": []})
    assert wording.report_call(tool(effect="read"), call, "en") == "I found nothing for small."


@pytest.mark.parametrize(
    ("reason", "reply"),
    [
        ("Sold out: try Friday", "Sorry, that didn't work: Sold out: try Friday"),
        (None, "Sorry, the service could not do that."),
    ],
)
def test_a_refusal_is_shown_and_a_crash_is_not(reason, reply):
    problem = Problem(Code.TOOL_FAILED, "The service answered 500: Traceback", reason=reason)
    assert wording.report_call(tool(), Call("order_cake", outcome="failed", error=problem), "en") == reply


def test_a_label_stands_where_the_id_would():
    cakes = tool({"shop_id": {}, "items": {"type": "array", "items": {"type": "object"}}})
    arguments = {"shop_id": 7, "items": [{"sku": "A1", "quantity": 2}, {"sku": "B2"}]}
    labels = {"shop_id": "Harbour", "items.0.sku": "Lemon tart", "items.1.sku": "Brownie"}
    assert wording.ask_confirmation(cakes, arguments, "en", labels=labels).splitlines()[1:3] == [
        "- Shop: Harbour",
        "- Items: Lemon tart (quantity: 2), Brownie",
    ]


@pytest.mark.parametrize(
    ("text", "marked"),
    [
        ("الجمعة 2031-05-02 الساعة 17:00", "الجمعة <2031-05-02> الساعة 17:00"),
        ("اتصل على +971 50 111 2222", "اتصل على <+971 50 111 2222>"),
        ("الحجز B-10-42، من 10:00-22:00", "الحجز B-10-42، من 10:00-22:00"),
        ("Café on 2031-05-02", "Café on 2031-05-02"),
    ],
)
def test_digits_with_hyphens_keep_their_order_after_arabic(text, marked):
    marked = marked.replace("<", "\N{LEFT-TO-RIGHT MARK}").replace(">", "\N{RIGHT-TO-LEFT MARK}")
    assert in_reading_order(text) == in_reading_order(marked) == marked


@pytest.mark.parametrize("language", ["en", "ar"])
def test_every_error_has_words_in_the_persons_language(language):
    assert {detect_language(wording.explain(code, language)) for code in Code} == {language}


@pytest.mark.parametrize(
    ("result", "news"),
    [
        ({"ok": True}, ""),
        ({"success": True, "data": {"id": "C-1", "size": "s"}, "meta": {"took": 3}}, "\n- ID: C-1"),
        ({"success": False, "data": "later"}, "\n- Success: no\n- Data: later"),
    ],
)
def test_an_envelope_is_left_out_of_a_plain_reply(result, news):
    call = Call("order_cake", {"size": "s"}, outcome="ok", result=result)
    assert wording.report_call(tool(), call, "en") == f"Done: Order a cake\n- Size: small{news}"
