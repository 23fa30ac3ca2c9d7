import pytest

from tests.support.routing import shop
from turnout.catalog import assemble, load_config
from turnout.errors import RequestError
from turnout.evaluation.cases import Case, read_cases

CATALOG = assemble(load_config(shop()))
JSONL = (
    '{"message": "أين K-1, please?", "tools": ["track_order"], "arguments": {"order": ["K-1"]}}\n'
    '{"message": "thanks", "tools": []}\n'
)
CSV = 'message,tools,arguments\n"أين K-1, please?",track_order,"{""order"": ""K-1""}"\nthanks,,\n'
SEMICOLONS = 'Message ; Expected Tool;Arguments;Note\nأين K-1, please?; track_order ;{"order": "K-1"};new\nthanks\n'
SAVED_AS = {
    "clean": lambda text: text,
    "BOM": lambda text: "\ufeff" + text,
    "CRLF": lambda text: text.replace("\n", "\r\n"),
    "blank rows": lambda text: "\n" + text.replace("\n", "\n\n"),
    "title": lambda text: "Cases, one message a row\n" + text,
    "fence": lambda text: f"```csv\n{text}```\n",
    "fence in a chat": lambda text: f"Here are your cases:\n\n```\n{text}```\n\nAnything else?",
}


def read(tmp_path, name, text, labelled=True):
    path = tmp_path / name
    path.write_bytes(text if isinstance(text, bytes) else text.encode())
    return read_cases(path, CATALOG, labelled=labelled)


@pytest.mark.parametrize("save", SAVED_AS.values(), ids=SAVED_AS)
@pytest.mark.parametrize(("name", "text"), [("a.jsonl", JSONL), ("a.csv", CSV), ("b.CSV", SEMICOLONS + ";;;\n")])
def test_a_file_reads_the_same_however_it_was_saved(tmp_path, name, text, save):
    assert read(tmp_path, name, save(text)) == [
        Case(id=1, message="أين K-1, please?", tools=["track_order"], arguments={"order": ["K-1"]}),
        Case(id=2, message="thanks", tools=[]),
    ]


@pytest.mark.parametrize(
    ("name", "text", "problem"),
    [
        ("a.jsonl", JSONL + '\n{"message": "hi",', "line 4: not valid JSON"),
        ("a.jsonl", '{"message": \n' + JSONL, "line 1: not valid JSON"),
        ("a.jsonl", JSONL + "[]", "line 3: expected one case a line"),
        ("a.jsonl", '{"tools": []}', "line 1: message: is required"),
        ("a.jsonl", '{"message": "hi"}', "line 1: tools: is required"),
        ("a.jsonl", '{"message": " ", "tools": []}', "line 1: the message is empty"),
        ("a.jsonl", '{"message": "%s", "tools": []}' % ("a" * 40_000), "line 1: .*limits.message_bytes"),
        ("a.jsonl", '{"message": "hi", "tools": [], "permitted": ["stok"]}', "unknown service 'stok'"),
        ("a.csv", 'message,tools\n"two\nlines",\nhi,trak_order', "line 4: expects the unknown tool.*'track_order'"),
        ("a.csv", "message,tools,now\nhi,,01/02/2027", "line 2: now: '01/02/2027' is not in the form"),
        ("a.csv", "message,tools\nwell, hi,track_order", "line 2: more cells than columns"),
        ("a.csv", 'message,tools\n"open,\nhi,', "line 2: not valid CSV"),
        ("a.csv", "message,tools,arguments\nhi,,{order}", "line 2: arguments: not valid JSON"),
        ("a.csv", "message,tools,expected\nhi,,", "line 1: two columns stand for 'tools'"),
        ("a.csv", "text,label\nhi,", "no row names the columns"),
        ("a.csv", "message,tools\n", "holds no cases"),
        ("a.csv", CSV.encode("utf-16"), "save it as UTF-8"),
    ],
    ids=lambda value: str(value)[:30],
)
def test_a_broken_file_says_where_and_why(tmp_path, name, text, problem):
    with pytest.raises(RequestError, match=f"{name}: .*{problem}"):
        read(tmp_path, name, text)


def test_cases_that_are_only_routed_need_no_answer(tmp_path):
    assert read(tmp_path, "a.jsonl", '{"id": "x", "message": "hi"}', labelled=False) == [Case(id="x", message="hi")]
