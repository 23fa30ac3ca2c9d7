from importlib import import_module
from pathlib import Path
from string import Formatter

import pytest
import regex

import turnout
from turnout.language.en.common import Common
from turnout.language.packs import LANGUAGES, Vocabulary, Wording, heard, said

SOURCE = Path(turnout.__file__).parent
TOPICS = [
    topic
    for path in sorted((SOURCE / "language" / "en").glob("[a-z]*.py"))
    for topic in vars(import_module(f"turnout.language.en.{path.stem}")).values()
    if isinstance(topic, type) and issubclass(topic, Wording | Vocabulary) and topic.__module__.endswith(path.stem)
]


def entries(topic):
    return {name: value for name, value in vars(topic).items() if not name.startswith("_")}


def placeholders(template):
    return {name for _, name, _, _ in Formatter().parse(template) if name}


@pytest.mark.parametrize("language", LANGUAGES[1:])
@pytest.mark.parametrize("topic", TOPICS, ids=lambda topic: topic.__name__)
def test_every_pack_has_every_topic_as_english_declares_it(topic, language):
    declared, given = entries(topic), entries(said(topic, language))
    assert given.keys() == declared.keys() if issubclass(topic, Wording) else given.keys() <= declared.keys()
    for name, value in given.items():
        assert type(value) is type(declared[name]), name
        if issubclass(topic, Wording) and isinstance(value, str):
            assert placeholders(value) == placeholders(declared[name]), name


def test_a_vocabulary_is_heard_in_all_languages_at_once():
    assert {"please", "ممكن"} <= heard(Common).fillers
    assert "ممكن" not in said(Common, "en").fillers


def with_arabic_text(root):
    """The files under `root` that hold an Arabic letter, though they are neither the Arabic pack nor the demo."""
    files = (path for path in root.rglob("*") if path.is_file() and path.suffix not in (".pyc", ".png"))
    found = (
        path.relative_to(root) for path in files if regex.search(r"\p{Arabic}", path.read_text("utf-8", "replace"))
    )
    return sorted(path.as_posix() for path in found if not any(map(path.is_relative_to, ("language/ar", "demo"))))


def test_arabic_text_stands_only_in_its_pack_and_in_the_demo():
    assert with_arabic_text(SOURCE) == []


def test_arabic_text_anywhere_else_would_be_found(tmp_path):
    for name in ("language/ar/words.py", "demo/salon.yml", "language/arabizi.py", "server/static/app.js"):
        (tmp_path / name).parent.mkdir(parents=True, exist_ok=True)
        (tmp_path / name).write_text('YES = "نعم"', encoding="utf-8")
    assert with_arabic_text(tmp_path) == ["language/arabizi.py", "server/static/app.js"]
