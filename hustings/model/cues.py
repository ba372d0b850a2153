"""What a unit looks like. An encoder trained on paraphrases ignores this, but it tells headings from statements."""

import numpy as np
import polars as pl

from hustings.text.clean import OTHER_STOPS

_TEXT = pl.col("text").str.strip_chars()
_CUES = {
    "length": (_TEXT.str.len_chars() + 1).log() - 4.5,
    "ends_sentence": _TEXT.str.contains(rf'[.!?{OTHER_STOPS}]["”»)]?$'),
    "ends_clause": _TEXT.str.contains(r"[,;]$"),
    "leads_in": _TEXT.str.ends_with(":"),
    "starts_lower": _TEXT.str.contains(r"^\W*[\p{Ll}--\p{Georgian}]"),
    "in_capitals": _TEXT.str.contains(r"^[^\p{Ll}\p{Lo}]*$"),
    "starts_digit": _TEXT.str.contains(r"^\d"),
    "starts_bullet": _TEXT.str.contains(r'^[^\w"“„«(¿¡]'),
}
CUE_COUNT = len(_CUES)


def surface_cues(texts: pl.Series) -> np.ndarray:
    return texts.to_frame("text").select(**_CUES).cast(pl.Float32).to_numpy(order="c", writable=True)
