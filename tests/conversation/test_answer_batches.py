"""The benchmark's answers, through the real runtime: none that is no yes makes the write, and nearly every yes does."""

from pathlib import Path

import pytest

from benchmarks.answers import __main__ as benchmark

BATCHES = sorted(Path(benchmark.__file__).parent.glob("batch-*.yml"))


@pytest.mark.parametrize("batch", BATCHES, ids=lambda path: path.stem)
async def test_only_a_yes_makes_the_write(batch):
    said = [answer async for answer in benchmark.from_a_batch(batch, encoder=False)]
    assert [text for kind, text, wrote, _ in said if wrote and kind == "never"] == []
    yeses = [wrote for kind, _, wrote, _ in said if kind != "never"]
    assert sum(yeses) >= 0.85 * len(yeses) > 0
