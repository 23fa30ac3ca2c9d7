"""Keeps what is slow to work out, so that a fit is cheap to run again."""

import hashlib
import pickle
from pathlib import Path

import numpy as np

import turnout
from turnout.catalog.routing import DEFAULT_ENCODER
from turnout.routing.encoder.cache import Cache, cache_folder
from turnout.routing.encoder.inference import load_encoder


class RememberingEncoder:
    """Stands in for the default encoder, and stores the sets' messages. Turnout itself never stores a message."""

    def __init__(self):
        encoder = load_encoder(DEFAULT_ENCODER)
        self.folder, self.width, self.tokenize = encoder.folder, encoder.width, encoder.tokenize
        self._encode = encoder.encode
        self._cache = Cache(encoder.folder.with_suffix(".fitting"))

    def encode(self, texts):
        keys = {text: hashlib.sha256(text.encode()).digest() for text in texts}
        stored = {text: self._cache.get(key) for text, key in keys.items()}
        missing = [text for text, rows in stored.items() if rows is None]
        stored |= {text: rows.tobytes() for text, rows in zip(missing, self._encode(missing), strict=True)}
        self._cache.put({keys[text]: stored[text] for text in missing})
        return [np.frombuffer(stored[text], np.float32).reshape(-1, self.width) for text in texts]


async def remembered(folder, gather):
    """What `gather` makes of the folder. It runs again when the folder or the code that measures has changed."""
    package = Path(turnout.__file__).parent
    code = [path for name in ("language", "routing", "knowledge") for path in (package / name).rglob("*.py")]
    files = [*code, Path(gather.__code__.co_filename), *filter(Path.is_file, folder.rglob("*"))]
    key = hashlib.sha256(b"".join(path.read_bytes() for path in sorted(files))).digest()
    cache = Cache(cache_folder() / "fitting.evidence")
    if (stored := cache.get(key)) is None:
        print(f"Measuring {folder.name}", flush=True)
        stored = pickle.dumps(await gather(folder))
        cache.put({key: stored})
    cache.close()
    return pickle.loads(stored)
