"""Language models of a few KB, in which a token depends only on the one before it."""

from collections.abc import Sequence
from itertools import pairwise
from pathlib import Path

import numpy as np
import onnx
from tokenizers import Regex, Tokenizer, models, normalizers, pre_tokenizers

LIKELY = 10.0  # the logit of a pair of tokens that the model has seen; any other has 0


def english_model(folder: Path, *phrases: str) -> Path:
    """Like GPT-2's, its tokenizer sees newlines, and can spell scripts that it hardly knows."""
    tokens = ["<|endoftext|>", "[UNK]", *"\n -0123456789abcdefghijklmnopqrstuvwxyzда采购"]
    tokenizer = Tokenizer(models.WordLevel(numbered(tokens), unk_token="[UNK]"))
    tokenizer.normalizer = normalizers.Lowercase()
    tokenizer.pre_tokenizer = pre_tokenizers.Split(Regex(r"[\s\S]"), "isolated")
    return save(folder, tokenizer, tokens, phrases)


def chinese_model(folder: Path, *phrases: str) -> Path:
    tokens = ["[CLS]", "[UNK]", *"，。资源投入和管理内容部门a"]
    tokenizer = Tokenizer(models.WordPiece(numbered(tokens), unk_token="[UNK]"))
    tokenizer.normalizer = normalizers.BertNormalizer()
    tokenizer.pre_tokenizer = pre_tokenizers.BertPreTokenizer()
    return save(folder, tokenizer, tokens, phrases)


def numbered(tokens: Sequence[str]) -> dict[str, int]:
    return {token: number for number, token in enumerate(tokens)}


def save(folder: Path, tokenizer: Tokenizer, tokens: list[str], phrases: Sequence[str]) -> Path:
    logits = np.zeros((len(tokens), len(tokens)), np.float32)
    for phrase in phrases:
        for first, second in pairwise([0, *map(tokens.index, phrase)]):
            logits[first, second] = LIKELY
    model = onnx.parser.parse_model("""
        <ir_version: 10, opset_import: ["": 18]>
        bigrams (int64[batch, length] input_ids) => (float[batch, length, tokens] logits) {
            logits = Gather(table, input_ids)
        }
    """)
    model.graph.initializer.append(onnx.numpy_helper.from_array(logits, "table"))
    folder.mkdir(exist_ok=True)
    onnx.save(model, folder / "model.onnx")
    tokenizer.save(str(folder / "tokenizer.json"))
    return folder
