"""Results to disk. A reader sees the old file or the new one, never a part of either."""

import json
import math
from collections.abc import Iterator, Mapping
from contextlib import contextmanager, suppress
from datetime import date
from pathlib import Path, PurePath
from typing import Any
from uuid import uuid4

import polars as pl
import polars.selectors as cs

from hustings.errors import HustingsError

_FORMULA_START = r"^(\s*[=+\-@\t\r])"


@contextmanager
def replacing(path: Path | str) -> Iterator[Path]:
    """A temporary path to write to, which takes the place of `path` if the block succeeds."""
    path = Path(path)
    temporary = path.with_name(f".{uuid4().hex}.tmp")
    try:
        path.parent.mkdir(parents=True, exist_ok=True)
        yield temporary
        temporary.replace(path)
    except OSError as error:
        raise HustingsError(f"{path}: cannot be written ({error.strerror or error}).") from error
    finally:
        with suppress(OSError):
            temporary.unlink()


def write_parquet(frame: pl.DataFrame, path: Path | str) -> None:
    """Equal frames give equal bytes, however they were put together."""
    with replacing(path) as temporary:
        frame.rechunk().write_parquet(temporary)


def write_csv(frame: pl.DataFrame, path: Path | str) -> None:
    """UTF-8, with an apostrophe before any text that a spreadsheet would run as a formula."""
    text = cs.string(include_categorical=True) | cs.enum()
    defused = frame.with_columns(text.cast(pl.String).str.replace(_FORMULA_START, "'$1"))
    defused.columns = pl.Series(frame.columns, dtype=pl.String).str.replace(_FORMULA_START, "'$1").to_list()
    with replacing(path) as temporary:
        defused.write_csv(temporary)


def write_json(obj: Any, path: Path | str) -> None:
    """Indented UTF-8. NaN and infinity, which JSON lacks, become null; dates and paths become strings."""
    content = json.dumps(_plain(obj), indent=2, ensure_ascii=False, allow_nan=False)
    with replacing(path) as temporary:
        temporary.write_text(content + "\n", encoding="utf-8")


def _plain(value: Any) -> Any:
    if hasattr(value, "tolist"):  # NumPy's scalars and arrays
        value = value.tolist()
    if isinstance(value, Mapping):
        return {key: _plain(item) for key, item in value.items()}
    if isinstance(value, list | tuple):
        return [_plain(item) for item in value]
    if isinstance(value, float) and not math.isfinite(value):
        return None
    return str(value) if isinstance(value, date | PurePath) else value
