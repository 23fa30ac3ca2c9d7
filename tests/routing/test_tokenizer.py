import json
import random
from pathlib import Path

from turnout.catalog.routing import DEFAULT_ENCODER
from turnout.routing.encoder.inference import load_encoder
from turnout.routing.encoder.tokenizer import library_tokenizer, load_tokenizer

ODD = ["<s>", "</s>", "<mask>", "<unk>", "<", ">", " ", "  ", "\n", "\0", "\u2581", "\u3000", "\uff53", "e\u0301", "𐍈"]


def test_the_default_encoder_s_ids_are_the_library_s():
    path = load_encoder(DEFAULT_ENCODER).folder / "tokenizer.json"
    ours, theirs = load_tokenizer(path, 128), library_tokenizer(path.read_text(encoding="utf-8"), 128)
    assert path.with_name("pieces-1.json").is_file()  # So `ours` is not the library's too.
    cases = (Path(__file__).parent / "data" / "shop.jsonl").read_text(encoding="utf-8").splitlines()
    texts, chance = [json.loads(line)["message"] for line in cases], random.Random(1)
    parts = [*ODD * 20, *" ".join(texts).split(), *map(chr, chance.sample(range(0xD800), 200))]
    texts += ["".join(chance.choices(parts, k=length)) for length in (0, 1, 3, 10, 30, 200) for _ in range(50)]
    assert [text for text in texts if ours(text) != theirs(text)] == []
