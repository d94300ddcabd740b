"""Make a tiny random GPT-2 with a BERT vocabulary, as the Chinese ones have, and export it.

Both in one process, because importing torch takes longer than either.
"""

import sys
from pathlib import Path

import torch
from transformers import GPT2Config, GPT2LMHeadModel

from tablemill.jobs.cli import main

TOKENS = ["[PAD]", "[UNK]", "[CLS]", "[SEP]", "[MASK]", *"，采购预算金额资源投入和管理"]

if __name__ == "__main__":
    folder = Path(sys.argv[1])
    torch.manual_seed(0)
    config = GPT2Config(
        vocab_size=len(TOKENS), n_embd=8, n_layer=1, n_head=2, tokenizer_class="BertTokenizer"
    )
    config.save_pretrained(folder)
    torch.save(GPT2LMHeadModel(config).state_dict(), folder / "pytorch_model.bin")
    (folder / "vocab.txt").write_text("\n".join(TOKENS), encoding="utf-8")
    main(["model", "export", str(folder), "-o", sys.argv[2]])
