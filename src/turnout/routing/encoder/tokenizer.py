"""Turns a text into an encoder's token ids."""

import json
from collections.abc import Callable, Sequence
from functools import lru_cache
from pathlib import Path
from typing import Any, TypeAlias

import pydantic_core
import tokenizers

from turnout.catalog.collector import collector_paused

Tokenize: TypeAlias = Callable[[str], list[int]]

_WORD_START = "\N{LOWER ONE EIGHTH BLOCK}"
_WORDS_CACHED, _LONGEST_CACHED = 20_000, 40


@collector_paused()
def load_tokenizer(path: Path, max_tokens: int) -> Tokenize:
    described = path.read_bytes()
    description = pydantic_core.from_json(described, cache_strings=False)
    if _is_like_xlm_roberta(description):
        return _Unigram(description, max_tokens).ids
    return library_tokenizer(described.decode(), max_tokens)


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


class _Unigram:
    """Gives the library's ids without its trie of 250,000 pieces, which takes 1.5 seconds and 300 MB to build.

    The library still normalises a text, and spells it in single letters. Here they are joined into the best pieces.
    """

    def __init__(self, description: dict[str, Any], max_tokens: int) -> None:
        model, template = description["model"], description["post_processor"]
        pieces = [piece for piece, _ in model["vocab"]]
        self._scores = [score for _, score in model["vocab"]]
        self._ids = dict(zip(pieces, range(len(pieces)), strict=True))
        self._longest = max(map(len, pieces))
        first, _, last = (part.get("SpecialToken", {}).get("id") for part in template["single"])
        self._first, self._last = (template["special_tokens"][name]["ids"] for name in (first, last))
        self._room = max_tokens - len(self._first) - len(self._last)

        added = description["added_tokens"]
        self._special = {pieces[model["unk_id"]]: model["unk_id"]} | {token["content"]: token["id"] for token in added}
        alphabet = [*self._special, *(piece for piece in pieces if len(piece) == 1 and piece not in self._special)]
        speller = description | {
            "model": model | {"vocab": [(letter, 0) for letter in alphabet], "unk_id": 0},
            "added_tokens": [token | {"id": alphabet.index(token["content"])} for token in added],
            "post_processor": None,
        }
        self._spell = library_tokenizer(json.dumps(speller), None)
        # With spaces around each word and each special token, for `ids` to split at.
        self._letters = [f" {it} " if it in self._special else f" {it}" if it == _WORD_START else it for it in alphabet]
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
        best = [(0.0, 0, 0)]  # For each prefix: its score, and its last piece's length and id.
        for end in range(1, len(word) + 1):
            best.append(
                max(
                    (self._scores[piece] + best[start][0], end - start, piece)
                    for start in range(max(end - self._longest, 0), end)
                    if (piece := self._ids.get(word[start:end])) is not None
                )
            )
        backwards, end = [], len(word)
        while end:
            _, length, piece = best[end]
            backwards.append(piece)
            end -= length
        return backwards[::-1]
