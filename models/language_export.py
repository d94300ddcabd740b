"""Turn a transformers GPT-2 into the folder that `language` reads. Needs the `export` extra."""

import logging
import math
import warnings
from pathlib import Path
from typing import Any

import onnxscript  # noqa: F401 (torch would miss it only after the download)
import torch
import transformers

from tablemill.models.language import MAX_TOKENS, MODEL_FILE, TOKENIZER_FILE, LanguageModel
from tablemill.models.language_vocabulary import Vocabulary

TRIAL_TEXT = "The total of this year's costs, 采购预算金额"
TOLERANCE = 1e-3  # relative, between the original's score and the export's


class Logits(torch.nn.Module):  # type: ignore[misc]
    """Only what scoring needs: no mask, since batches are not padded, and no cache of keys."""

    def __init__(self, model: Any) -> None:
        super().__init__()
        self.model = model

    def forward(self, input_ids: Any) -> Any:
        return self.model(input_ids=input_ids, use_cache=False).logits


def export_language_model(source: str, folder: Path) -> None:
    """`source` is a folder, or a name to download. Raises OSError or ValueError if it is unfit."""
    model = Logits(load_gpt2(source)).eval()
    tokenizer = transformers.AutoTokenizer.from_pretrained(source, trust_remote_code=False)
    tokenizer.backend_tokenizer.save(str(folder / TOKENIZER_FILE))
    if Vocabulary(folder / TOKENIZER_FILE).last_id >= model.model.config.vocab_size:
        raise ValueError("its tokenizer has more tokens than its weights")
    write_onnx(model, folder / MODEL_FILE)
    check_agreement(model, LanguageModel(folder))


def load_gpt2(source: str) -> Any:
    config = transformers.AutoConfig.from_pretrained(source, trust_remote_code=False)
    if config.model_type != "gpt2":
        raise ValueError(f"it is a {config.model_type} model, not a GPT-2")
    # Quantised scores would vary with a batch's other members.
    return transformers.GPT2LMHeadModel.from_pretrained(
        source, dtype=torch.float32, attn_implementation="eager"
    )


def write_onnx(model: Logits, file: Path) -> None:
    axes = {0: torch.export.Dim("batch"), 1: torch.export.Dim("length", max=MAX_TOKENS)}
    logging.getLogger("torch.onnx").setLevel(logging.ERROR)  # it asks for torchvision
    with warnings.catch_warnings(action="ignore"):  # about torch's own internals
        torch.onnx.export(
            model,
            (torch.zeros((2, 5), dtype=torch.int64),),
            file,
            input_names=["input_ids"],
            output_names=["logits"],
            dynamic_shapes=(axes,),
            external_data=False,
            verbose=False,
        )


def check_agreement(original: Logits, exported: LanguageModel) -> None:
    ids = torch.tensor(exported.vocabulary.encode(TRIAL_TEXT))
    with torch.no_grad():
        loss = torch.nn.functional.cross_entropy(original(ids[None])[0, :-1], ids[1:])
    expected, [found] = 1 / (1 + math.exp(loss) / 10), exported.scores([TRIAL_TEXT])
    if not math.isclose(found, expected, rel_tol=TOLERANCE):
        raise ValueError(f"the export scores a text {found:.6g}, and the original {expected:.6g}")
