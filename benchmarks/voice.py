"""Voice notes through a Whisper model: how well they are heard, what they cost, and what they do to text messages.

python -m benchmarks.voice MODEL_FOLDER [--part hearing|waiting] [--detect]

The speech is synthesised by eSpeak NG, from model-written sentences.
"""

import argparse
import asyncio
import statistics
import tempfile
import time
from pathlib import Path

from tests.support.speech import spoken
from turnout import Runtime
from turnout.attachments import Attachment
from turnout.catalog.running import TranscriptionConfig
from turnout.channels.voice.whisper import open_whisper
from turnout.language.text import words

SENTENCES = {
    "en-us": [
        "I would like to book a haircut for tomorrow afternoon",
        "Can you cancel my appointment on Tuesday",
        "What time do you open on Friday",
        "Where is my order, it has not arrived yet",
        "How much does a massage cost",
        "I want to talk to a person please",
        "Please move my booking to next Monday morning",
        "The shoes are too small and I want to return them",
        "Do you have any free times this evening",
        "Change the delivery address to my office",
        "Yes, that is right, go ahead",
        "No, do not cancel it",
    ],
    # With their vowels, without which the synthesiser cannot pronounce them. Scoring leaves the vowels out.
    "ar": [
        "أُرِيدُ أَنْ أَحْجِزَ مَوْعِدًا غَدًا فِي الْمَسَاءِ",
        "هَلْ يُمْكِنُ إِلْغَاءُ مَوْعِدِي يَوْمَ الثُّلَاثَاءِ",
        "مَتَى تَفْتَحُونَ يَوْمَ الْجُمُعَةِ",
        "أَيْنَ طَلَبِي، لَمْ يَصِلْ حَتَّى الْآنَ",
        "كَمْ سِعْرُ قَصِّ الشَّعْرِ",
        "أُرِيدُ التَّحَدُّثَ مَعَ مُوَظَّفٍ مِنْ فَضْلِكَ",
        "أَرْجُو نَقْلَ الْحَجْزِ إِلَى صَبَاحِ الْخَمِيسِ",
        "الْحِذَاءُ صَغِيرٌ وَأُرِيدُ إِرْجَاعَهُ",
        "هَلْ عِنْدَكُمْ وَقْتٌ مُتَاحٌ هَذَا الْمَسَاءَ",
        "غَيِّرْ عُنْوَانَ التَّوْصِيلِ إِلَى الْمَكْتَبِ",
        "نَعَمْ، هَذَا صَحِيحٌ",
        "لَا، لَا أُرِيدُ الْإِلْغَاءَ",
    ],
}
WAITING_NOTES, TEXT_TURNS = 10, 200


def word_errors(said, heard):
    """Words that were changed, dropped or added."""
    row = list(range(len(heard) + 1))
    for count, word in enumerate(said, 1):
        above, row = row, [count]
        for place, other in enumerate(heard):
            row.append(min(above[place] + (word != other), above[place + 1] + 1, row[place] + 1))
    return row[-1]


async def hearing(model, detect):
    for voice, sentences in SENTENCES.items():
        notes, language = [spoken(sentence, voice) for sentence in sentences], None if detect else voice[:2]
        async with open_whisper(TranscriptionConfig(model=model, language=language), Path.cwd()) as whisper:
            began = time.process_time()
            heard = [await whisper.transcribe(Attachment.voice(data)) for data, _ in notes]
            work = time.process_time() - began
        errors = sum(word_errors(words(one), words(other)) for one, other in zip(sentences, heard, strict=True))
        print(*(f"  {text or '(not understood)'}" for text in heard), sep="\n")
        print(
            f"{voice[:2]}: word error rate {errors / sum(len(words(sentence)) for sentence in sentences):.0%},",
            f"{heard.count('')} of {len(notes)} not understood,",
            f"{work / sum(seconds for _, seconds in notes):.2f} CPU seconds a second of sound,",
            f"{work / len(notes):.1f} a note",
            flush=True,
        )


async def waiting(model):
    def opening_hours():
        """Tell when the shop opens and closes."""
        return "From nine to nine."

    tools = {"opening_hours": {"effect": "read", "examples": ["What are your hours?"]}}
    config = {"version": 1, "routing": {"encoder": "none"}, "services": {"shop": {"tools": tools}}}
    note = Attachment.voice(spoken(". ".join(SENTENCES["en-us"][:3]))[0])

    async def text_times(runtime, name):
        times = []
        for number in range(TEXT_TURNS):
            began = time.perf_counter()
            await runtime.chat(f"{name}-{number}", "What are your hours?")
            times.append((time.perf_counter() - began) * 1000)
            await asyncio.sleep(0.01)
        return times

    with tempfile.TemporaryDirectory() as folder:
        options = {"tools": [opening_hours], "database": Path(folder) / "turnout.db"}
        async with Runtime.open(config | {"transcription": {"model": model}}, **options) as runtime:
            alone, sessions = await text_times(runtime, "alone"), [f"note-{n}" for n in range(WAITING_NOTES)]
            for session in sessions:
                await runtime.send(session, "", attachments=[note], message_id="note")
            beside = await text_times(runtime, "beside")
            left = [await runtime.result(session, "note", wait=False) for session in sessions].count(None)
    for name, times in (("alone", alone), (f"behind {WAITING_NOTES} notes", beside)):
        print(f"text {name}: median {statistics.median(times):.1f} ms, p95 {statistics.quantiles(times, n=20)[-1]:.1f}")
    print(f"ratio of the medians {statistics.median(beside) / statistics.median(alone):.2f}; {left} notes still waited")


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("model")
    parser.add_argument("--part", choices=["hearing", "waiting"])
    parser.add_argument("--detect", action="store_true", help="leave `language` unset")
    arguments = parser.parse_args()
    if arguments.part != "waiting":
        asyncio.run(hearing(arguments.model, arguments.detect))
    if arguments.part != "hearing":
        asyncio.run(waiting(arguments.model))
