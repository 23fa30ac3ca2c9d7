import json
import re
from pathlib import Path

import turnout

SOURCE = Path(turnout.__file__).parent
SCRIPTS = "\n".join(path.read_text(encoding="utf-8") for path in (SOURCE / "server/studio/static").rglob("*.js"))
ARABIC = json.loads((SOURCE / "language/ar/studio.json").read_text(encoding="utf-8"))


def test_every_label_is_in_arabic_with_the_same_values():
    assert re.findall(r'(?<!function )\bt\((?!")', SCRIPTS) == [], "a label is a literal, so that it can be found"
    assert {json.loads(label) for label in re.findall(r'\bt\(("(?:[^"\\]|\\.)*")', SCRIPTS)} == ARABIC.keys()
    for english, arabic in ARABIC.items():
        assert sorted(re.findall(r"\{\w+\}", english)) == sorted(re.findall(r"\{\w+\}", arabic)), english
        assert re.search("[\u0621-\u064a]", arabic), english
