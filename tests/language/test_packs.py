from importlib import import_module
from pathlib import Path
from string import Formatter

import pytest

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
