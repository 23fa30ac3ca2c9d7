"""From a service's `documents` to passages."""

import re
import shutil
import sys
from pathlib import Path

import pytest

from turnout.catalog import assemble, load_config
from turnout.errors import Code, ConfigError
from turnout.knowledge import files
from turnout.knowledge.passages import QUOTE_CHARS
from turnout.knowledge.reading_order import in_reading_order

PDF = Path(__file__).parent / "data" / "pdf"
PAGE = (
    "# Help\n\n## Returns\n\nYou have 14 days.\n\nBring:\n\n- the receipt\n- the box\n\n## التوصيل\n\nمجاني في دبي.\n"
)


@pytest.fixture
def read(tmp_path):
    def read(contents, patterns=None, **config):
        for name, content in contents.items():
            (tmp_path / name).parent.mkdir(parents=True, exist_ok=True)
            (tmp_path / name).write_bytes(content if isinstance(content, bytes) else content.encode())
        documents = [str(tmp_path / pattern) for pattern in patterns or contents]
        given = {"version": 1, "services": {"help": {"documents": documents}}, **config}
        return files.read_passages(assemble(load_config(given, for_calls=False)), "help")

    return read


def said(passages):
    return [(passage.headings, passage.text) for passage in passages]


@pytest.mark.parametrize(
    "saved",
    [
        PAGE,
        "\ufeff" + PAGE,
        PAGE.replace("\n", "\r\n"),
        PAGE.replace("\n", "\r"),
        PAGE.replace(" ", "\xa0"),
        "\n\n" + PAGE.replace("\n\n", "\n \n\n"),
    ],
    ids=["clean", "bom", "crlf", "cr", "no-break spaces", "blank lines"],
)
def test_a_page_is_split_at_its_headings_however_it_was_saved(read, saved):
    assert said(read({"HELP.MD": saved})) == [
        (("Help", "Returns"), "You have 14 days.\nBring:\n- the receipt\n- the box"),
        (("Help", "التوصيل"), "مجاني في دبي."),
    ]


def test_a_long_table_keeps_its_heading_and_each_row_its_columns(read):
    rows = "".join(f"| City {n} | {n} AED |\n" for n in range(60))
    passages = read({"fees.md": f"# Fees\n\nDelivery costs:\n\n| Place | Fee |\n|---|---|\n{rows}"})
    assert len(passages) > 2
    assert all(one.headings == ("Fees",) and one.text.startswith("Delivery costs:\n") for one in passages)
    listed = [line for one in passages for line in one.text.splitlines()[1:]]
    assert listed == [f"- Place: City {n} | Fee: {n} AED" for n in range(60)]


@pytest.mark.parametrize(
    "text", [" ".join(f"Rule {n} holds on weekdays." for n in range(99)), "word " * 500, "x" * 2000]
)
def test_no_quote_is_too_long_and_nothing_is_lost(read, text):
    passages = read({"long.md": text})
    assert all(one.text in one.quote and len(one.quote) <= QUOTE_CHARS for one in passages)
    assert {word for one in passages for word in re.findall(r"\d+|word|x", one.text)} == {
        *re.findall(r"\d+|word|x", text)
    }


def test_html_is_read_as_a_visitor_sees_it(read):
    page = """<title>Shop</title><nav>Home</nav><script>alert(1)</script><h2>Returns</h2><p hidden>Old rule.
    </p><p>Use <a href="https://shop.example/form">this form</a> &amp; wait.</p><p style="display:none">Draft</p>"""
    assert said(read({"a.html": page})) == [(("Shop", "Returns"), "Use this form (https://shop.example/form) & wait.")]


def test_a_plain_text_has_its_questions_and_bare_lines_as_headings(read):
    text = "Parking\n\nIt is free.\n\nCan I bring a dog?\nOnly a guide dog.\n"
    assert said(read({"faq.txt": text})) == [
        (("Parking",), "It is free."),
        (("Can I bring a dog?",), "Only a guide dog."),
    ]


def test_an_arabic_pdf_reads_as_the_page_that_was_printed(read):
    printed, page = (read({name: (PDF / name).read_bytes()}) for name in ("ar.pdf", "ar.html"))
    assert said(printed) == [(headings, text.replace("- ", "")) for headings, text in said(page)]


def test_a_pdf_keeps_its_headings_rows_and_lists(read):
    cancelling, fees, paying = read({"en.pdf": (PDF / "en.pdf").read_bytes()})
    assert cancelling.headings == ("Terms of the shop", "Cancelling")
    assert "\n" not in cancelling.text
    assert fees.text == "- City | Fee | Days\n- Dubai | Free | 1\n- Sharjah | 12 AED | 2"
    assert paying.text == "1. Choose a card.\n2. Confirm the code."


def test_a_ligature_and_a_number_keep_their_own_order():
    assert in_reading_order([*"12.5", " ", "م", "لا", "س"]) == "سلام 12.5"


def test_a_folder_passes_over_other_files_and_a_repeated_passage_is_kept_once(read):
    contents = {
        "h/a.md": PAGE,
        "h/more/b.md": PAGE + "\n## Cash\n\nWelcome.",
        "h/logo.png": b"\x89",
        "h/.old.md": "Old.",
    }
    assert [Path(one.document).name for one in read(contents, ["h", "h/*.md"])] == ["a.md", "a.md", "b.md"]


@pytest.mark.parametrize(
    ("name", "content", "problem"),
    [
        ("a.docx", b"PK", "only these kinds of file"),
        ("a.md", PAGE.encode("utf-16"), "save it as UTF-8"),
        ("a.txt", "مجاني".encode("cp1256"), "save it as UTF-8"),
        ("a.pdf", b"%PDF-1.4 cut short", "not a readable PDF"),
        ("a.md", "# Only a heading", "there is no text"),
        ("a.md", "x" * 2001, "limits.document_bytes"),
    ],
    ids=["docx", "utf-16", "cp1256", "broken pdf", "empty", "large"],
)
def test_a_file_that_cannot_be_read_is_named(read, name, content, problem):
    with pytest.raises(ConfigError, match=problem) as raised:
        read({name: content}, limits={"document_bytes": 2000})
    assert "services.help.documents" in raised.value.message
    assert name in raised.value.message


def test_a_pattern_that_matches_nothing_is_named(read):
    with pytest.raises(ConfigError, match=r"hlep/\*\.md' matches no"):
        read({"help/a.md": PAGE}, ["help", "hlep/*.md"])


def test_too_many_passages_are_refused(read, monkeypatch):
    monkeypatch.setattr(files, "MAX_PASSAGES", 1)
    with pytest.raises(ConfigError, match=r"a\.md, they hold more than 1 passages"):
        read({"a.md": PAGE})


def test_a_pdf_without_the_extra_says_what_to_install(read, monkeypatch, tmp_path):
    monkeypatch.delitem(sys.modules, "turnout.knowledge.pdf", raising=False)
    monkeypatch.setitem(sys.modules, "pdfminer.converter", None)
    shutil.copy(PDF / "en.pdf", tmp_path)
    with pytest.raises(ConfigError, match=r"\[pdf\]") as raised:
        read({}, ["en.pdf"])
    assert raised.value.code == Code.EXTRA_MISSING
