import asyncio
import os
import re
import socket
import sqlite3
import subprocess
import sys
import threading
from contextlib import closing
from types import SimpleNamespace

import huggingface_hub
import numpy as np
import onnx
import pytest
from safetensors.numpy import save_file

from tests.support.ranking import WITH_ENCODER, configuration, first, open_index
from turnout import Router
from turnout.catalog.routing import DEFAULT_ENCODER
from turnout.errors import Code, ConfigError
from turnout.routing import corpus, snapshots
from turnout.routing import index as index_module
from turnout.routing.encoder import inference as encoder_module
from turnout.routing.encoder.cache import Cache
from turnout.routing.encoder.files import prepare
from turnout.routing.encoder.inference import Encoder, load_encoder

TOOLS = {"weather": "Get the weather forecast.", "pay": "Pay a bill.", "taxi": "Order a taxi."}
WIDTH = 48


@pytest.fixture
def encoded(monkeypatch):
    """Each call's texts and thread, from here on."""
    load_encoder(DEFAULT_ENCODER)
    calls, encode = [], Encoder.encode

    def record(self, texts):
        calls.append((list(texts), threading.current_thread()))
        return encode(self, texts)

    monkeypatch.setattr(Encoder, "encode", record)
    return calls


@pytest.fixture
def cache_file(monkeypatch, tmp_path):
    monkeypatch.setattr(index_module, "Cache", lambda _: Cache(tmp_path / "cache" / "vectors"))
    return tmp_path / "cache" / "vectors"


@pytest.fixture
def small_model(monkeypatch, tmp_path):
    """A folder with a BERT of one layer and random weights, and those weights."""
    monkeypatch.setenv("TURNOUT_CACHE_DIR", str(tmp_path / "cache"))
    shapes = {f"embeddings.{name}_embeddings": (8, WIDTH) for name in ("word", "position", "token_type")}
    dense = "attention.self.query attention.self.key attention.self.value attention.output.dense intermediate.dense"
    shapes |= {f"encoder.layer.0.{name}": (WIDTH, WIDTH) for name in [*dense.split(), "output.dense"]}
    for name in ("embeddings", "encoder.layer.0.attention.output", "encoder.layer.0.output"):
        shapes[f"{name}.LayerNorm"] = (WIDTH,)
    random = np.random.default_rng(0)
    weights = {
        f"{name}.{part}": random.normal(0, 0.25, size).astype(np.float32)
        for name, shape in shapes.items()
        for part, size in (("weight", shape), ("bias", WIDTH))
    }
    folder = tmp_path / "model"
    folder.mkdir()
    save_file(weights, folder / "model.safetensors")
    (folder / "config.json").write_text(
        '{"model_type": "bert", "hidden_act": "gelu", "num_hidden_layers": 1, "num_attention_heads": 1,'
        ' "layer_norm_eps": 1e-12}'
    )
    (folder / "tokenizer.json").write_text(
        '{"version": "1.0", "added_tokens": [], "pre_tokenizer": {"type": "Whitespace"},'
        ' "post_processor": {"type": "BertProcessing", "cls": ["[CLS]", 1], "sep": ["[SEP]", 2]},'
        ' "model": {"type": "WordLevel", "unk_token": "[UNK]",'
        ' "vocab": {"[UNK]": 0, "[CLS]": 1, "[SEP]": 2, "pay": 3, "taxi": 4}}}'
    )
    return folder, weights


def bert_in_floats(weights, ids):
    def dense(name, x):
        return x @ weights[f"encoder.layer.0.{name}.weight"].T + weights[f"encoder.layer.0.{name}.bias"]

    def norm(name, x):
        x = (x - x.mean(axis=1, keepdims=True)) / x.std(axis=1, keepdims=True)
        return x * weights[f"{name}.LayerNorm.weight"] + weights[f"{name}.LayerNorm.bias"]

    words, places, types = (weights[f"embeddings.{n}_embeddings.weight"] for n in ("word", "position", "token_type"))
    x = norm("embeddings", words[ids] + places[: len(ids)] + types[0])
    odds = np.exp(dense("attention.self.query", x) @ dense("attention.self.key", x).T / WIDTH**0.5)
    attended = odds / odds.sum(axis=1, keepdims=True) @ dense("attention.self.value", x)
    x = norm("encoder.layer.0.attention.output", x + dense("attention.output.dense", attended))
    wide = dense("intermediate.dense", x)
    wide = wide / 2 * (1 + np.tanh(0.79788 * (wide + 0.044715 * wide**3)))
    return norm("encoder.layer.0.output", x + dense("output.dense", wide))


def test_a_folder_of_safetensors_becomes_a_graph_that_computes_the_same(small_model):
    folder, weights = small_model
    encoder = load_encoder(str(folder))
    np.testing.assert_allclose(encoder.encode(["pay taxi"])[0], bert_in_floats(weights, [1, 3, 4, 2]), atol=0.04)
    assert load_encoder(str(folder)) is encoder


def test_a_folder_with_its_own_graph_is_used_as_it_is(small_model):
    folder, _ = small_model
    converted = load_encoder(str(folder))
    onnx.save_model(onnx.load(converted.folder / "model.onnx"), folder / "model.onnx")
    (folder / "model.safetensors").unlink()
    own = load_encoder(str(folder))
    assert own is not converted
    np.testing.assert_array_equal(own.encode(["pay", "taxi"]), converted.encode(["pay", "taxi"]))


@pytest.mark.parametrize("file", ["model.onnx", "weights.bin", "tokenizer.json"])
def test_a_damaged_graph_is_built_again(small_model, monkeypatch, file):
    name = str(small_model[0])
    encoder = load_encoder(name)
    before = encoder.encode(["pay"])
    (encoder.folder / file).unlink()
    (encoder.folder / file).write_text("damaged")
    monkeypatch.setattr(encoder_module, "_loaded", {})
    np.testing.assert_array_equal(load_encoder(name).encode(["pay"]), before)


@pytest.mark.parametrize(
    ("file", "message"), [("tokenizer.json", "needs tokenizer.json"), ("config.json", "cannot be converted")]
)
def test_an_incomplete_folder_says_so(small_model, file, message):
    (small_model[0] / file).unlink()
    with pytest.raises(ConfigError, match=message):
        load_encoder(str(small_model[0]))


def test_offline_the_error_names_the_way_out(tmp_path):
    with closing(socket.create_server(("127.0.0.1", 0))) as closed:
        hub = f"http://127.0.0.1:{closed.getsockname()[1]}"
    settings = {"HF_ENDPOINT": hub, "HF_HUB_CACHE": str(tmp_path), "TURNOUT_CACHE_DIR": str(tmp_path)}
    (tmp_path / "tools.json").write_text('[{"id": "pay", "description": "Pay a bill."}]')
    command = [sys.executable, "-m", "turnout", "route", tmp_path / "tools.json", "pay"]
    run = subprocess.run(command, env=os.environ | settings, capture_output=True, text=True)
    assert run.returncode == 2
    assert "Downloading the encoder" in run.stderr
    assert "offline" in run.stderr
    assert "routing.encoder: none" in " ".join(run.stderr.split())


async def test_without_the_extra_only_an_explicit_encoder_is_an_error(monkeypatch, caplog):
    monkeypatch.delitem(sys.modules, "turnout.routing.encoder.inference")
    monkeypatch.setitem(sys.modules, "onnxruntime", None)
    async with open_index(configuration(TOOLS, {})) as index:
        assert (await first(index, "pay my bill")).tool.id == "pay"
    assert caplog.text.count("'encoder' extra") == 1
    with pytest.raises(ConfigError) as raised:
        async with open_index(configuration(TOOLS, {"encoder": DEFAULT_ENCODER})):
            pass
    assert raised.value.code == Code.EXTRA_MISSING


def test_a_text_is_encoded_the_same_in_any_company():
    encoder = load_encoder(DEFAULT_ENCODER)
    together = encoder.encode(["a much longer neighbour, with 12345 and ؟!", "pay a bill", "hi"])
    np.testing.assert_allclose(together[1], encoder.encode(["pay a bill"])[0], atol=1e-4)


async def test_meaning_crosses_languages():
    async with open_index(configuration(TOOLS, WITH_ENCODER)) as index:
        assert (await first(index, "هل ستمطر؟")).tool.id == "weather"
        assert (await first(index, "أريد سيارة أجرة \ud83d")).tool.id == "taxi"


async def test_concurrent_messages_share_a_batch_off_the_loop(encoded):
    texts = [f"pay bill number {number}" for number in range(20)]
    async with open_index(configuration(TOOLS, WITH_ENCODER)) as index:
        encoded.clear()
        gate = threading.Event()
        busy = asyncio.ensure_future(index._reader.read([], lambda _: gate.wait(30)))
        searches = asyncio.gather(*(first(index, text) for text in texts))
        await asyncio.sleep(0)
        gate.set()
        await busy
        assert {best.tool.id for best in await searches} == {"pay"}
    ((batch, thread),) = encoded
    assert batch == texts
    assert thread is not threading.current_thread()


async def texts_encoded_to_open(tools, encoded):
    encoded.clear()
    async with open_index(configuration(tools, WITH_ENCODER)) as index:
        assert (await first(index, "will it rain?")).tool.id == "weather"
    return {text for texts, _ in encoded for text in texts} - {"will it rain?"}


async def test_a_restart_encodes_nothing_and_an_edit_only_that_tool(encoded, cache_file):
    assert len(await texts_encoded_to_open(TOOLS, encoded)) == 3
    assert await texts_encoded_to_open(TOOLS, encoded) == set()
    assert await texts_encoded_to_open(TOOLS | {"pay": "Settle up."}, encoded) == {"pay: Settle up."}


def flip_values(path):
    with closing(sqlite3.connect(path)) as database, database:
        database.execute("UPDATE entries SET value = zeroblob(length(value))")


@pytest.mark.parametrize(
    "damage",
    [flip_values, lambda path: path.write_text("x" * 5000), lambda path: os.truncate(path, 9000)],
    ids=["values", "overwritten", "truncated"],
)
async def test_a_damaged_cache_is_rebuilt(encoded, cache_file, damage):
    await texts_encoded_to_open(TOOLS, encoded)
    damage(cache_file)
    assert len(await texts_encoded_to_open(TOOLS, encoded)) == 3
    assert await texts_encoded_to_open(TOOLS, encoded) == set()


async def test_a_cache_that_cannot_be_written_costs_only_time(encoded, cache_file, caplog):
    cache_file.parent.write_text("a file where the folder should be")
    assert len(await texts_encoded_to_open(TOOLS, encoded)) == 3
    assert caplog.text.count("Cannot use the cache") == 1


def test_the_default_encoder_is_one_revision_s_safetensors_whatever_else_the_hub_offers(monkeypatch, tmp_path):
    asked = {}
    offered = [SimpleNamespace(rfilename=name) for name in ("onnx/model_quint8_avx2.onnx", "model.safetensors")]
    monkeypatch.setattr(huggingface_hub, "try_to_load_from_cache", lambda *_, **__: None)
    monkeypatch.setattr(huggingface_hub, "model_info", lambda *_, **__: SimpleNamespace(siblings=offered))
    monkeypatch.setattr(huggingface_hub, "snapshot_download", lambda _, **given: asked.update(given) or tmp_path)
    with pytest.raises(ConfigError, match="needs tokenizer"):  # Nothing was really fetched.
        prepare(DEFAULT_ENCODER, tmp_path / "prepared")
    assert re.fullmatch("[0-9a-f]{40}", asked["revision"])
    assert asked["allow_patterns"] == ["tokenizer.json", "config.json", "model.safetensors"]


async def test_a_route_that_is_not_ranked_encodes_nothing(encoded):
    async with Router.open(configuration(TOOLS, WITH_ENCODER)) as router:
        encoded.clear()
        route = await router.route("yes", history=[{"text": "Pay it"}], pending=["pay"], ranked=False)
    assert ([candidate.tool.id for candidate in route.candidates], encoded) == (["pay"], [])


async def test_a_large_index_is_read_back_until_its_catalog_changes(monkeypatch, tmp_path):
    load_encoder(DEFAULT_ENCODER)
    monkeypatch.setattr(snapshots, "cache_folder", lambda: tmp_path)
    monkeypatch.setattr(corpus, "_WORTH_A_SNAPSHOT", 1)
    builds, build = [], corpus.lexical_tables
    monkeypatch.setattr(corpus, "lexical_tables", lambda entries: builds.append(1) or build(entries))

    async def start(tools):
        async with open_index(configuration(tools, WITH_ENCODER)) as index:
            best = await first(index, "get me a cab")
        return best.tool.id, best.score, best.confidence

    built = await start(TOOLS)
    assert (await start(TOOLS), len(builds)) == (built, 1)
    next(tmp_path.rglob("*.npz")).write_bytes(b"PK damaged")
    assert (await start(TOOLS), len(builds)) == (built, 2)
    assert (await start(TOOLS | {"taxi": "Order a pizza.", "weather": "Call a cab."}))[0] == "weather"


@pytest.mark.parametrize("count", [3, 1100])
async def test_the_event_loop_never_waits_for_the_cache(count, monkeypatch):
    tools = TOOLS | {f"report{number}": "Print a report." for number in range(count - len(TOOLS))}
    threads, get = set(), Cache.get
    monkeypatch.setattr(Cache, "get", lambda *given: threads.add(threading.current_thread()) or get(*given))
    async with open_index(configuration(tools, WITH_ENCODER)) as index:
        assert (await first(index, "will it rain?")).tool.id == "weather"
    assert threads
    assert threading.current_thread() not in threads
