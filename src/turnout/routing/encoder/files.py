"""Finds an encoder's files, and fetches or converts them the first time."""

import hashlib
import platform
import shutil
import sys
from pathlib import Path

from filelock import FileLock

from turnout.catalog.routing import DEFAULT_ENCODER
from turnout.errors import ConfigError
from turnout.routing.encoder.cache import cache_folder

GRAPH = "model.onnx"
CONVERTED = "weights.bin"
_LAYOUT = 1  # Raise it when the prepared files would differ.
_HUB_SECONDS = 30
_SETTINGS = ["tokenizer.json", "config.json"]
_ON_ARM = platform.machine().lower() in ("arm64", "aarch64")
_WEIGHTS = [  # Most wanted first.
    "onnx/model_qint8_arm64.onnx" if _ON_ARM else "onnx/model_quint8_avx2.onnx",
    "onnx/model_quantized.onnx",
    "onnx/model.onnx",
    "model.onnx",
    "model.safetensors",
]
# The ranking's weights were fitted on this revision's safetensors. The hub's ONNX files give other vectors.
_REVISIONS = {DEFAULT_ENCODER: "e8f8c211226b894fcb81acc59f3b34ba3efd5f42"}


def prepared_folder(name: str) -> Path:
    """Where the encoder is kept, ready to load. A folder's files are part of its identity, so an update is seen."""
    identity: list[object] = [_LAYOUT, name, *filter(None, [_REVISIONS.get(name)])]
    if Path(name).is_dir():
        files = [path for file in _SETTINGS + _WEIGHTS if (path := Path(name, file)).is_file()]
        identity += [(path.resolve(), path.stat().st_size, path.stat().st_mtime_ns) for path in files]
    return cache_folder() / "encoders" / hashlib.sha256(repr(identity).encode()).hexdigest()[:16]


def prepare(name: str, target: Path, *, again: bool = False) -> None:
    """Fills `target` unless it is there. It appears whole or not at all, and other processes wait for it."""
    if target.is_dir() and not again:
        return
    try:
        target.parent.mkdir(parents=True, exist_ok=True)
        with FileLock(target.with_suffix(".lock")):
            if again:
                shutil.rmtree(target, ignore_errors=True)
            if not target.is_dir():
                draft = target.with_suffix(".draft")
                shutil.rmtree(draft, ignore_errors=True)
                wanted = _WEIGHTS[-1:] if name in _REVISIONS else _WEIGHTS
                _fill(draft, Path(name) if Path(name).is_dir() else _from_hub(name, wanted), wanted)
                draft.rename(target)
    except OSError as error:
        raise ConfigError(
            f"routing.encoder: cannot prepare {name} in {target.parent}: {error}. "
            "Set TURNOUT_CACHE_DIR to a writable folder, or set `routing.encoder: none`."
        ) from error


def _weights_in(folder: Path, wanted: list[str]) -> Path | None:
    if not (folder / "tokenizer.json").is_file():
        return None
    return next((folder / file for file in wanted if (folder / file).is_file()), None)


def _fill(draft: Path, source: Path, wanted: list[str]) -> None:
    weights = _weights_in(source, wanted)
    if weights is None:
        raise ConfigError(f"routing.encoder: {source} needs tokenizer.json, and model.onnx or model.safetensors")
    draft.mkdir()
    shutil.copyfile(source / "tokenizer.json", draft / "tokenizer.json")
    if weights.suffix == ".onnx":
        shutil.copyfile(weights, draft / GRAPH)
    else:
        from turnout.routing.encoder.bert import convert

        convert(source, draft / GRAPH, CONVERTED)


def _from_hub(name: str, wanted: list[str]) -> Path:
    import httpx2
    from huggingface_hub import model_info, snapshot_download, try_to_load_from_cache
    from huggingface_hub.errors import HFValidationError, RepositoryNotFoundError

    revision = _REVISIONS.get(name)
    try:
        cached = try_to_load_from_cache(name, "tokenizer.json", revision=revision)
        if isinstance(cached, str) and _weights_in(Path(cached).parent, wanted):
            return Path(cached).parent
        print(f"Downloading the encoder {name}. This happens once.", file=sys.stderr)
        # Unlike the call that lists files, this one is not retried for half a minute when there is no network.
        offered = {file.rfilename for file in model_info(name, revision=revision, timeout=_HUB_SECONDS).siblings or ()}
        weights = [file for file in wanted if file in offered][:1]
        return Path(snapshot_download(name, revision=revision, allow_patterns=_SETTINGS + weights))
    except (HFValidationError, RepositoryNotFoundError) as error:
        raise ConfigError(f"routing.encoder: {name!r} is neither a folder nor a model that the hub offers") from error
    except (OSError, httpx2.HTTPError) as error:
        raise ConfigError(
            f"routing.encoder: cannot download {name}; this machine seems to be offline ({type(error).__name__}). "
            "Connect once, name a folder that holds the model, or set `routing.encoder: none` to route by words alone."
        ) from error
