"""Results to disk. A reader sees the old file or the new one, never a part of either."""

import io
import json
import math
import shutil
from collections.abc import Buffer, Iterable, Iterator, Mapping
from contextlib import ExitStack, contextmanager, suppress
from datetime import date
from pathlib import Path, PurePath
from typing import Any
from uuid import uuid4

import numpy as np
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


def write_bytes(content: Buffer, path: Path | str) -> None:
    with replacing(path) as temporary:
        temporary.write_bytes(content)


def write_parquet(frame: pl.DataFrame, path: Path | str) -> None:
    """Equal frames give equal bytes, however they were put together."""
    # Through memory, since polars reports a full disk as a fault of the table.
    frame.rechunk().write_parquet(buffer := io.BytesIO())
    write_bytes(buffer.getbuffer(), path)


def new_vectors(path: Path, rows: int, width: int) -> np.memmap:
    """A float16 array on disk, to be filled. Room is checked first: a memory map that runs out kills the process."""
    path.parent.mkdir(parents=True, exist_ok=True)
    path.unlink(missing_ok=True)
    if (size := 2 * rows * width) > shutil.disk_usage(path.parent).free:
        raise HustingsError(f"{path}: cannot be written (no space left for its {size / 1e6:,.0f} MB).")
    return np.lib.format.open_memmap(path, "w+", np.float16, (rows, width))


def write_csv(frame: pl.DataFrame, path: Path | str, *, to_fill_in: bool = False) -> None:
    """UTF-8, with an apostrophe before any text that a spreadsheet would run as a formula.

    A sheet `to_fill_in` has the byte-order mark without which Excel garbles accents.
    """
    with replacing(path) as temporary:
        _defused(frame).write_csv(temporary, include_bom=to_fill_in)


def write_parts(frames: Iterable[pl.DataFrame], csv_path: Path, parquet_path: Path) -> None:
    """One table as both CSV and Parquet, with only one of its parts in memory at a time."""
    import pyarrow.parquet

    with replacing(csv_path) as csv_draft, replacing(parquet_path) as parquet_draft, ExitStack() as stack:
        csv_file, writer = stack.enter_context(csv_draft.open("wb")), None
        for frame in frames:
            _defused(frame).write_csv(csv_file, include_header=writer is None)
            table = frame.to_arrow()
            writer = writer or stack.enter_context(pyarrow.parquet.ParquetWriter(parquet_draft, table.schema))
            writer.write_table(table)


def write_json(obj: Any, path: Path | str) -> None:
    """Indented UTF-8. NaN and infinity, which JSON lacks, become null; dates and paths become strings."""
    content = json.dumps(_plain(obj), indent=2, ensure_ascii=False, allow_nan=False)
    write_bytes(f"{content}\n".encode(), path)


def _defused(frame: pl.DataFrame) -> pl.DataFrame:
    text = cs.string(include_categorical=True) | cs.enum()
    defused = frame.with_columns(text.cast(pl.String).str.replace(_FORMULA_START, "'$1"))
    defused.columns = pl.Series(frame.columns, dtype=pl.String).str.replace(_FORMULA_START, "'$1").to_list()
    return defused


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
