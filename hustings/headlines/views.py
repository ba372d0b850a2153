"""Put a pair before a network, in one of four ways.

unaware   Ruiz ataca a Soler           the paper's first model
aware     Ruiz ataca a Soler | Soler   the paper's second
marked    Ruiz ataca a [Soler]
masked    Pedro ataca a Juan           as the annotators saw it, with no real names
"""

from collections.abc import Sequence

import numpy as np
from tokenizers import Encoding, Tokenizer

from hustings.headlines.mentions import Pair, Span, rewrite
from hustings.headlines.settings import Design, View

IDS, TYPES, ROLES = range(3)
"""The rows of an example."""
PADDING, CONTEXT, TARGET = range(3)
"""A token's role."""


def examples(pairs: Sequence[Pair], view: View, design: Design, tokenizer: Tokenizer) -> list[np.ndarray]:
    """An array of three rows for each pair, with a column a token."""
    shown = [show(pair, view, design.stand_ins) for pair in pairs]
    encodings = tokenizer.encode_batch([text for text, _ in shown])
    return [
        _cut(np.array([encoding.ids, encoding.type_ids, _roles(encoding, spans)]), design.max_tokens)
        for encoding, (_, spans) in zip(encodings, shown, strict=True)
    ]


def show(pair: Pair, view: View, stand_ins: tuple[str, str]) -> tuple[str | tuple[str, str], list[Span]]:
    """One text or two, and where the target stands in the last of them."""
    if view == "unaware":
        return pair.text, []
    if view == "aware":
        name = pair.text[slice(*pair.target[0])]
        return (pair.text, name), [(0, len(name))]
    if view == "marked":
        replacements = {span: f"[{pair.text[slice(*span)]}]" for span in pair.target}
    else:
        replacements = dict.fromkeys(pair.target, stand_ins[0]) | dict.fromkeys(pair.others, stand_ins[1])
    text, moved = rewrite(pair.text, replacements)
    return text, [moved[span] for span in pair.target]


def _roles(encoding: Encoding, spans: list[Span]) -> list[int]:
    last = encoding.n_sequences - 1
    roles = [
        TARGET if sequence == last and any(start < right and left < end for left, right in spans) else CONTEXT
        for sequence, (start, end) in zip(encoding.sequence_ids, encoding.offsets, strict=True)
    ]
    # With no target to stand on, the network reads the opening token, as BERT's classifier does.
    return roles if TARGET in roles else [TARGET, *roles[1:]]


def _cut(example: np.ndarray, limit: int) -> np.ndarray:
    """Keep the opening and closing tokens, and what lies around the target."""
    length = example.shape[1]
    if length <= limit:
        return example
    start = int(np.clip(example[ROLES].argmax() - limit // 2, 1, length - limit + 1))
    return example[:, [0, *range(start, start + limit - 2), length - 1]]
