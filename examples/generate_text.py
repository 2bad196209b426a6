"""Greedy text from a language model that litert-torch exported: `MODEL TOKENIZER PROMPT`.

It needs the packages tosa-opt and tokenizers 1.
"""

import sys

import numpy as np
import tosa_opt
from tokenizers import Tokenizer

MOST_TOKENS, STOP = 48, "<|im_end|>"

path, tokenizer_path, prompt = sys.argv[1:]
model = tosa_opt.load(path, hybrid="integer")
tokenizer = Tokenizer.from_file(tokenizer_path).compile()
prefill, decode = model.signatures["prefill_128"], model.signatures["decode"]
shapes = {tensor.name: tensor.shape or () for tensor in prefill.inputs}
cache = {x.name: np.zeros(np.array(x.shape), x.dtype) for x in decode.inputs if "cache" in x.name}


def step(signature: tosa_opt.Signature, tokens: list[int], first: int) -> np.ndarray | None:
    """Puts `tokens` in the cache from the position `first` on, and gives any logits."""
    positions = np.arange(first, first + len(tokens), dtype=np.int32)
    is_seen = np.arange(np.array(shapes["mask"])[-1]) <= positions[:, None]
    mask = np.where(is_seen, 0, -np.inf).astype(np.float32)[None, None]
    signature.donate(*cache.values())  # So the cache is updated in place.
    outputs = signature(
        tokens=np.array([tokens], np.int32), input_pos=positions, mask=mask, **cache
    )
    cache.update({name: outputs[name] for name in cache})
    return outputs.get("logits")


tokens = tokenizer.encode(f"<|im_start|>user\n{prompt}{STOP}\n<|im_start|>assistant\n").ids
# Decoding overwrites what the padding leaves in the cache.
for first in range(0, len(tokens) - 1, 128):
    step(prefill, (tokens[first:] + [0] * 128)[:128], first)
length = len(tokens)
while len(tokens) < length + MOST_TOKENS and tokens[-1] != tokenizer.token_to_id(STOP):
    logits = step(decode, tokens[-1:], len(tokens) - 1)
    assert logits is not None
    tokens.append(int(logits.argmax()))
print(tokenizer.decode(tokens[length:]))
