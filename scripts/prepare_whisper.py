"""Converts one of OpenAI's Whisper models to the format that faster-whisper reads, with no need of PyTorch.

python scripts/prepare_whisper.py openai/whisper-tiny .cache/whisper-tiny
"""

import json
import shutil
import sys
from pathlib import Path

import numpy as np
from ctranslate2.specs import WhisperSpec
from huggingface_hub import hf_hub_download
from safetensors.numpy import load_file

TIMESTAMP_STEP = 0.02


def convert(name, folder):
    files = {file: Path(hf_hub_download(name, f"{file}.json")) for file in ("config", "generation_config", "tokenizer")}
    config, generation, tokenizer = (json.loads(path.read_bytes()) for path in files.values())
    weights = load_file(hf_hub_download(name, "model.safetensors"))

    def linear(spec, *names):
        """Several projections become one. Whisper's keys have no bias."""
        matrices = [weights[f"model.{name}.weight"] for name in names]
        biases = [
            weights.get(f"model.{n}.bias", np.zeros(len(m), m.dtype)) for n, m in zip(names, matrices, strict=True)
        ]
        spec.weight, spec.bias = np.concatenate(matrices), np.concatenate(biases)

    def norm(spec, name):
        spec.gamma, spec.beta = weights[f"model.{name}.weight"], weights[f"model.{name}.bias"]

    def attention(spec, name, *groups):
        for projection, group in zip(spec.linear, [*groups, ["out"]], strict=True):
            linear(projection, *(f"{name}.{part}_proj" for part in group))
        norm(spec.layer_norm, f"{name}_layer_norm")

    spec = WhisperSpec(
        *(config[f"{side}_{key}"] for side in ("encoder", "decoder") for key in ("layers", "attention_heads"))
    )
    for side, stack in (("encoder", spec.encoder), ("decoder", spec.decoder)):
        stack.position_encodings.encodings = weights[f"model.{side}.embed_positions.weight"]
        norm(stack.layer_norm, f"{side}.layer_norm")
        for number, layer in enumerate(stack.layer):
            prefix = f"{side}.layers.{number}"
            attention(layer.self_attention, f"{prefix}.self_attn", "qkv")
            if side == "decoder":
                attention(layer.attention, f"{prefix}.encoder_attn", "q", "kv")
            linear(layer.ffn.linear_0, f"{prefix}.fc1")
            linear(layer.ffn.linear_1, f"{prefix}.fc2")
            norm(layer.ffn.layer_norm, f"{prefix}.final_layer_norm")
    linear(spec.encoder.conv1, "encoder.conv1")
    linear(spec.encoder.conv2, "encoder.conv2")
    spec.decoder.embeddings.weight = spec.decoder.projection.weight = weights["model.decoder.embed_tokens.weight"]

    ids = tokenizer["model"]["vocab"] | {token["content"]: token["id"] for token in tokenizer["added_tokens"]}
    tokens = sorted(ids, key=ids.get)
    spec.register_vocabulary(
        tokens + [f"<|{n * TIMESTAMP_STEP:.2f}|>" for n in range(config["vocab_size"] - len(tokens))]
    )
    spec.config.suppress_ids = generation["suppress_tokens"]
    spec.config.suppress_ids_begin = generation["begin_suppress_tokens"]
    spec.config.alignment_heads = generation["alignment_heads"]
    spec.config.lang_ids = sorted(generation["lang_to_id"].values())
    spec.validate()
    spec.optimize(quantization="int8")
    folder.mkdir(parents=True, exist_ok=True)
    spec.save(str(folder))
    shutil.copyfile(files["tokenizer"], folder / "tokenizer.json")


if __name__ == "__main__":
    if not (Path(sys.argv[2]) / "tokenizer.json").exists():
        convert(sys.argv[1], Path(sys.argv[2]))
