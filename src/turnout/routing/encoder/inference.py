"""Turns texts into one vector for each token, on ONNX Runtime."""

import os
import threading
import unicodedata
from collections.abc import Iterator, Sequence
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import numpy as np
import onnxruntime  # type: ignore[import-untyped]
import regex

from turnout.errors import ConfigError
from turnout.routing.encoder.files import CONVERTED, GRAPH, prepare, prepared_folder
from turnout.routing.encoder.tokenizer import load_tokenizer
from turnout.routing.lexical import Floats

_CORES = len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1
_MAX_TOKENS = 128  # What the default encoder was trained on.
_MAX_CHARS = 16 * _MAX_TOKENS  # Spares the tokenizer what would be cut anyway.
_BATCH_TOKENS = 256  # Larger batches are no faster for each token, and keep their first text waiting.
_FEWEST_TOKENS = 64  # In a smaller batch, the time goes on reading the weights.
_DECORATION = regex.compile(r"[\u0640\u064b-\u065f\u0670\p{Cf}\p{Cs}]")  # Tatweel, Arabic vowel marks, invisible marks.

_loaded: dict[Path, "Encoder"] = {}
_loading = threading.Lock()
_helpers = ThreadPoolExecutor(_CORES, "turnout-encoding")


def load_encoder(name: str) -> "Encoder":
    """By hub name or folder, once for the process."""
    folder = prepared_folder(name)
    with _loading:
        if folder not in _loaded:
            prepare(name, folder)
            try:
                _loaded[folder] = Encoder(folder)
            except ConfigError:  # Perhaps the prepared copy is damaged.
                prepare(name, folder, again=True)
                _loaded[folder] = Encoder(folder)
        return _loaded[folder]


class Encoder:
    """Safe to share between threads."""

    def __init__(self, folder: Path) -> None:
        self.folder = folder
        options = onnxruntime.SessionOptions()
        options.intra_op_num_threads = 1
        options.enable_mem_pattern = False  # Each length of text would get a plan of its own.
        options.log_severity_level = 4
        try:
            self._session = onnxruntime.InferenceSession(folder / GRAPH, options, providers=["CPUExecutionProvider"])
            self._tokenize = load_tokenizer(folder / "tokenizer.json", _MAX_TOKENS)
        except Exception as error:  # Neither library has a common base for its errors.
            raise ConfigError(f"routing.encoder: the model cannot be loaded: {error}") from error
        self._inputs = [given.name for given in self._session.get_inputs()]
        # Other quantised graphs scale a batch as a whole, which would let one person's message change another's route.
        self._batch_tokens = _BATCH_TOKENS if (folder / CONVERTED).exists() else 0
        self.width: int = self.encode([""])[0].shape[1]

    def encode(self, texts: Sequence[str]) -> list[Floats]:
        """For each text, a row for each token. A text's vectors do not depend on the other texts."""
        tokens = [self.tokenize(text) for text in texts]
        found: dict[int, Floats] = {}

        def run(batch: list[int]) -> None:
            ids = np.zeros((len(batch), len(tokens[batch[-1]])), np.int64)
            mask = np.zeros_like(ids)
            for row, number in enumerate(batch):
                ids[row, : len(tokens[number])] = tokens[number]
                mask[row, : len(tokens[number])] = 1
            feed = {"input_ids": ids, "attention_mask": mask, "token_type_ids": np.zeros_like(ids)}
            states = self._session.run(None, {name: feed[name] for name in self._inputs})[0]
            for row, number in enumerate(batch):
                found[number] = states[row, : len(tokens[number])]

        batches = list(self._batches(tokens))
        list(_helpers.map(run, batches) if len(batches) > 1 else map(run, batches))
        return [found[number] for number in range(len(texts))]

    def tokenize(self, text: str) -> list[int]:
        plain = _DECORATION.sub("", unicodedata.normalize("NFKC", text[:_MAX_CHARS]))
        return self._tokenize(plain)

    def _batches(self, tokens: Sequence[Sequence[int]]) -> Iterator[list[int]]:
        """Texts of like length go together, shortest first, so that little is spent on padding."""
        # Each core gets a share of a few texts, too.
        most = min(self._batch_tokens, max(sum(map(len, tokens)) // _CORES, _FEWEST_TOKENS))
        batch: list[int] = []
        for number in sorted(range(len(tokens)), key=lambda number: len(tokens[number])):
            if batch and (len(batch) + 1) * len(tokens[number]) > most:
                yield batch
                batch = []
            batch.append(number)
        if batch:
            yield batch
