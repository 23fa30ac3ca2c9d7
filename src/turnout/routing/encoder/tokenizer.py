"""Turns a text into an encoder's token ids."""

import json
import math
import os
from collections.abc import Callable, Sequence
from contextlib import suppress
from functools import lru_cache
from pathlib import Path
from typing import Any, TypeAlias

import pydantic_core
import tokenizers

from turnout.catalog.collector import collector_paused

Tokenize: TypeAlias = Callable[[str], list[int]]

_WORD_START = "\N{LOWER ONE EIGHTH BLOCK}"
_REARRANGED = "pieces-1.json"  # Raise the number when its content would differ.
_GROUPED_BY = 2  # Pieces with these first letters in common are one group.
_WORDS_CACHED, _GROUPS_CACHED, _LONGEST_CACHED = 20_000, 10_000, 40


@collector_paused()
def load_tokenizer(path: Path, max_tokens: int) -> Tokenize:
    if (kept := path.with_name(_REARRANGED)).is_file():
        return _Unigram(pydantic_core.from_json(kept.read_bytes(), cache_strings=False), max_tokens).ids
    described = path.read_text(encoding="utf-8")
    if not _is_like_xlm_roberta(description := json.loads(described)):
        return library_tokenizer(described, max_tokens)
    rearranged = _rearranged(description)
    with suppress(OSError):  # A folder that cannot be written costs only time.
        draft = kept.with_suffix(f".{os.getpid()}")
        draft.write_bytes(pydantic_core.to_json(rearranged))
        draft.replace(kept)
    return _Unigram(rearranged, max_tokens).ids


def library_tokenizer(description: str, max_tokens: int | None) -> Tokenize:
    tokenizer: Any = tokenizers.Tokenizer.from_str(description)
    if hasattr(tokenizer, "compile"):  # From version 1.0. The voice extra needs an earlier one.
        compiled, cut = tokenizer.compile(), max_tokens and tokenizers.Truncation(max_tokens)
        return lambda text: compiled.encode(text, padding=None, truncation=cut).ids
    tokenizer.no_padding()
    tokenizer.enable_truncation(max_tokens) if max_tokens else tokenizer.no_truncation()
    return lambda text: tokenizer.encode(text).ids


def _is_like_xlm_roberta(description: dict[str, Any]) -> bool:
    """SentencePiece's unigram model, word by word, with one special token at each end."""
    model, steps = description["model"], (description.get("pre_tokenizer") or {}).get("pretokenizers", ())
    template = (description.get("post_processor") or {}).get("single", ())
    return (
        (model.get("type"), model.get("byte_fallback", False)) == ("Unigram", False)
        and model.get("unk_id") is not None
        and [step["type"] for step in steps] == ["WhitespaceSplit", "Metaspace"]
        and (steps[1]["replacement"], steps[1].get("prepend_scheme", "always")) == (_WORD_START, "always")
        and [next(iter(part)) for part in template] == ["SpecialToken", "Sequence", "SpecialToken"]
    )


def _rearranged(description: dict[str, Any]) -> dict[str, Any]:
    """A tokenizer that only spells, and the pieces in groups that can be parsed when a word first needs them."""
    model, template, added = description["model"], description["post_processor"], description["added_tokens"]
    pieces = [piece for piece, _ in model["vocab"]]
    special = {pieces[model["unk_id"]]: model["unk_id"]} | {token["content"]: token["id"] for token in added}
    alphabet = [*special, *(piece for piece in pieces if len(piece) == 1 and piece not in special)]
    speller = description | {
        "model": model | {"vocab": [(letter, 0) for letter in alphabet], "unk_id": 0},
        "added_tokens": [token | {"id": alphabet.index(token["content"])} for token in added],
        "post_processor": None,
    }
    groups: dict[str, dict[str, tuple[int, float]]] = {}
    for number, (piece, score) in enumerate(model["vocab"]):
        groups.setdefault(piece[:_GROUPED_BY], {})[piece] = number, score
    first, _, last = (part.get("SpecialToken", {}).get("id") for part in template["single"])
    return {
        "speller": json.dumps(speller),
        # With a space before each word and around each special token, to split at.
        "letters": [f" {it} " if it in special else f" {it}" if it == _WORD_START else it for it in alphabet],
        "special": special,
        "ends": [template["special_tokens"][name]["ids"] for name in (first, last)],
        "longest": max(map(len, pieces)),
        "groups": {start: pydantic_core.to_json(group).decode() for start, group in groups.items()},
    }


class _Unigram:
    """Gives the library's ids without its trie of 250,000 pieces, which takes 1.5 seconds and 300 MB to build.

    The library still normalises a text, and spells it in single letters. Here they are joined into the best pieces.
    """

    def __init__(self, rearranged: dict[str, Any], max_tokens: int) -> None:
        self._spell = library_tokenizer(rearranged["speller"], None)
        self._letters, self._special = rearranged["letters"], rearranged["special"]
        self._first, self._last = rearranged["ends"]
        self._room, self._longest = max_tokens - len(self._first) - len(self._last), rearranged["longest"]
        groups = rearranged["groups"]
        self._group = lru_cache(_GROUPS_CACHED)(lambda start: json.loads(groups.get(start, "{}")))
        self._of_short_word = lru_cache(_WORDS_CACHED)(self._best_pieces)

    def ids(self, text: str) -> list[int]:
        found: list[int] = []
        for word in "".join(map(self._letters.__getitem__, self._spell(text))).split(" "):
            found += self._of_short_word(word) if len(word) <= _LONGEST_CACHED else self._best_pieces(word)
            if len(found) >= self._room:
                break
        return [*self._first, *found[: self._room], *self._last]

    def _best_pieces(self, word: str) -> Sequence[int]:
        """Viterbi's search. Of equal scores, the longer last piece wins."""
        if word in self._special:
            return [self._special[word]]
        # For each prefix: its best score, and its last piece's length and id.
        best = [(0.0, 0, 0), *[(-math.inf, 0, 0)] * len(word)]
        for start in range(len(word)):
            for end in range(start + 1, min(start + self._longest, len(word)) + 1):
                if end - start <= _GROUPED_BY:
                    group = self._group(word[start:end])
                if found := group.get(word[start:end]):
                    best[end] = max(best[end], (found[1] + best[start][0], end - start, found[0]))
        backwards, end = [], len(word)
        while end:
            _, length, piece = best[end]
            backwards.append(piece)
            end -= length
        return backwards[::-1]
