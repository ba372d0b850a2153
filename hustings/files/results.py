"""The results folder. Only files that we wrote, and that nobody has edited since, are ever replaced."""

import json
from collections.abc import Collection, Iterable
from contextlib import suppress
from pathlib import Path
from typing import Any

from hustings.errors import HustingsError
from hustings.files.hashes import file_sha256
from hustings.files.write import write_json

RECORD, AUDIT_SUMMARY = "run.json", "audit-summary.csv"


def holds_results(folder: Path, table: str) -> bool:
    return (folder / RECORD).is_file() and (folder / f"{table}.parquet").is_file()


def check_free(out: Path, names: Collection[str], inputs: Iterable[Path] = ()) -> set[str]:
    """Refuse to overwrite anything but our own earlier results, and return the names of those."""
    if out.exists() and not out.is_dir():
        raise HustingsError(f"{out} is a file. --out takes a folder.")
    ours = own_files(out)
    if any("/" not in name for name in ours - {*names, RECORD}):
        raise HustingsError(f"{out} holds the results of another command. Choose another --out.")
    for path in {path.resolve() for path in inputs} & {(out / name).resolve() for name in ours}:
        raise HustingsError(f"The results would replace the input {path}. Choose another --out.")
    for name in (*names, RECORD):
        if (out / name).exists() and name not in ours:
            raise HustingsError(
                f"{out / name} is not ours, or has been edited, and would be overwritten. Choose another --out."
            )
    return ours


def replace_results(draft: Path, out: Path, record: dict[str, Any]) -> None:
    """Move everything in `draft` to `out`, in place of the earlier results, with a record that lists its hashes."""
    hashes = {
        path.relative_to(draft).as_posix(): file_sha256(path) for path in sorted(draft.rglob("*")) if path.is_file()
    }
    for name in check_free(out, hashes) - {*hashes, RECORD}:
        (out / name).unlink()
    for name in hashes:
        (out / name).parent.mkdir(exist_ok=True)
        (draft / name).replace(out / name)
    write_json({**record, "outputs": hashes}, out / RECORD)


def own_files(out: Path) -> set[str]:
    with suppress(OSError, ValueError, KeyError, TypeError, AttributeError):
        record = json.loads((out / RECORD).read_bytes())
        if "hustings" in record:
            inside = {
                name: digest
                for name, digest in record["outputs"].items()
                if out.resolve() in (out / name).resolve().parents
            }
            return {
                RECORD,
                *(
                    name
                    for name, digest in inside.items()
                    if (out / name).is_file() and file_sha256(out / name) == digest
                ),
            }
    return set()
