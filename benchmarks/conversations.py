"""Plays whole conversations with no model, and counts those that end in exactly the right writes and replies.

    python benchmarks/conversations.py [FOLDER...] [--failures] [--only TEXT]

A folder holds a `turnout.yml` and a `conversations.yml`. By default every trade of the tests and of the benchmarks is
played. A wrong write is one that the conversation does not list. The scripts say yes without reading the
confirmation, so a person would have stopped most of them.
"""

import argparse
import asyncio
from pathlib import Path

from turnout.evaluation.judging import same_value
from turnout.testing import read_conversations
from turnout.testing.conversations.outcome import Played
from turnout.testing.conversations.player import open_player

ROOT = Path(__file__).parent.parent
TRADES = sorted([*ROOT.glob("tests/deciders/trades/*/"), *ROOT.glob("benchmarks/trades/*/")])


def wrong_writes(played: Played) -> int:
    wanted = played.conversation.writes or []
    return sum(
        not any(
            one.tool == call.tool and (one.arguments is None or same_value(one.arguments, call.arguments))
            for one in wanted
        )
        for call in played.writes
    )


async def measure(folder: Path, *, only: list[str], failures: bool) -> str:
    conversations = read_conversations(folder / "conversations.yml")
    conversations = [one for one in conversations if not only or any(text in one.name for text in only)]
    async with open_player(folder / "turnout.yml") as player:
        results = [await player.play(conversation) for conversation in conversations]
    for played in results:
        if failures and played.difference:
            print(f"{folder.name}: {played.conversation.name}\n{played.explanation()}\n", flush=True)
    passed = sum(played.difference is None for played in results)
    return f"{folder.name}: {passed} of {len(results)}, {sum(map(wrong_writes, results))} wrong writes"


async def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("folders", nargs="*", type=Path, default=TRADES)
    parser.add_argument("--failures", action="store_true", help="print the transcript of each conversation that fails")
    parser.add_argument("--only", action="append", default=[], help="play those whose name holds this text")
    options = parser.parse_args()
    scores = [await measure(folder, only=options.only, failures=options.failures) for folder in options.folders]
    print("\n".join(scores))


if __name__ == "__main__":
    asyncio.run(main())
