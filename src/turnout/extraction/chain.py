"""A linear-chain conditional random field, small enough to fit when a tool is first used."""

import math
from collections.abc import Mapping, Sequence
from typing import TypeAlias

import numpy as np
from numpy.typing import NDArray

Array: TypeAlias = NDArray[np.float64]
Features: TypeAlias = Sequence[Sequence[str]]
"""For each token of a text, the names of what is true of it."""

_STEPS = 30  # Few and large, since a person waits for the fit.
_RATE = 0.25
_PULL = 0.2  # Towards the prior.
_STAYING = 1.0  # The prior that a label goes on to the next token.


def _gather(values: Array, places: NDArray[np.intp], shape: tuple[int, ...]) -> Array:
    """Sums the values into these flat places of a new array."""
    return np.bincount(places, values, math.prod(shape)).astype(np.float64).reshape(shape)


class Chain:
    def __init__(
        self,
        texts: Sequence[Features],
        labels: Sequence[Sequence[int]],
        count: int,
        prior: Mapping[tuple[str, int], float],
    ) -> None:
        """`prior` holds the weights to start from, by feature and label; a few examples only move them a little."""
        names = [name for name, _ in prior] + [name for text in texts for token in text for name in token]
        self._index = {name: number for number, name in enumerate(dict.fromkeys(names))}
        start = np.zeros((len(self._index) + count, count))
        for (name, label), weight in prior.items():
            start[self._index[name], label] = weight
        start[-count:] = _STAYING * np.eye(count)
        self._count = count
        self._weights = start.copy()
        """A row for each feature, then the transitions."""
        self._fit(texts, labels, start)

    def marginals(self, text: Features) -> Array:
        """For each token, how likely each label is."""
        rows = [[self._index[name] for name in token if name in self._index] for token in text]
        scores = np.array([self._weights[row].sum(axis=0) for row in rows])
        return self._infer(scores[:, None], np.ones((len(text), 1), dtype=bool))[0][:, 0]

    def _fit(self, texts: Sequence[Features], labels: Sequence[Sequence[int]], start: Array) -> None:
        count, shape = self._count, (max(map(len, texts)), len(texts))
        present = np.zeros(shape, dtype=bool)
        truth = np.zeros((*shape, count))
        cells, rows = [], []
        for number, text in enumerate(texts):
            present[: len(text), number] = True
            truth[range(len(text)), number, labels[number]] = 1
            for position, token in enumerate(text):
                cells += [position * len(texts) + number] * len(token)
                rows += [self._index[name] for name in token]
        in_cells = (np.array(cells)[:, None] * count + np.arange(count)).ravel()
        in_weights = (np.array(rows)[:, None] * count + np.arange(count)).ravel()
        true_moves = np.einsum("tni,tnj->ij", truth[:-1], truth[1:])
        speed, spread = np.zeros_like(start), np.zeros_like(start)
        for step in range(1, _STEPS + 1):  # Gradient descent with momentum, and a rate for each weight.
            scores = _gather(self._weights.ravel()[in_weights], in_cells, truth.shape)
            believed, moves = self._infer(scores, present)
            gradient = _gather((believed - truth).ravel()[in_cells], in_weights, start.shape)
            gradient += _PULL * (self._weights - start)
            gradient[-count:] += moves - true_moves
            speed = 0.7 * speed + 0.3 * gradient
            spread += (gradient**2 - spread) / step
            self._weights -= _RATE * speed / (np.sqrt(spread) + 0.3)

    def _infer(self, scores: Array, present: NDArray[np.bool_]) -> tuple[Array, Array]:
        """Forward and backward over position, text and label: the marginals, and the expected transitions."""
        emitted = np.exp(scores - scores.max(axis=2, keepdims=True))
        moving = np.exp(self._weights[-self._count :])
        forward, backward = emitted.copy(), np.ones_like(emitted)
        for position in range(len(scores)):
            if position:
                forward[position] *= forward[position - 1] @ moving
            forward[position] /= forward[position].sum(axis=1, keepdims=True)
        for position in range(len(scores) - 1, 0, -1):
            carried = (backward[position] * emitted[position]) @ moving.T
            carried /= carried.sum(axis=1, keepdims=True)
            backward[position - 1] = np.where(present[position, :, None], carried, 1)
        believed = forward * backward
        believed *= present[..., None] / believed.sum(axis=2, keepdims=True)
        arriving = believed[1:] / (forward[:-1] @ moving)
        return believed, moving * np.einsum("tni,tnj->ij", forward[:-1], arriving)
