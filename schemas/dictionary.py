"""The data dictionary, from the contracts: `python -m schemas.dictionary`."""

import importlib
import pkgutil
from pathlib import Path

from hustings.scheme.codes import SHARE_COLUMNS
from schemas.contract import Column, Contract

_ORDER = ("ingest", "link", "units", "align", "predict", "scale", "calibrate", "evaluate", "score", "headlines")


def contracts() -> list[Contract]:
    """Every contract, in the order of the stages. Those of a module that is not in that order come last."""
    names = dict.fromkeys([*_ORDER, *(module.name for module in pkgutil.iter_modules([Path(__file__).parent]))])
    modules = [importlib.import_module(f"schemas.{name}") for name in names]
    found = {value.path: value for module in modules for value in vars(module).values() if isinstance(value, Contract)}
    return list(found.values())


def data_dictionary() -> str:
    lines = [Path(__file__).with_suffix(".md").read_text(encoding="utf-8")]
    described: list[tuple[str, Column]] = []
    for contract in sorted(contracts(), key=lambda contract: not contract.description.startswith("Published")):
        key = ", ".join(f"`{name}`" for name in contract.key)
        columns = [pair for pair in contract.columns.items() if pair[0] not in SHARE_COLUMNS[1:]]
        # A published table stands whole, since readers look it up on its own.
        whole = contract.description.startswith("Published")
        new = [pair for pair in columns if whole or pair not in described]
        lines += [f"## `{contract.path}`", "", f"{contract.description} Key: {key}.", ""]
        if known := [_name(pair[0]) for pair in columns if pair not in new]:
            lines += [f"As above: {', '.join(known)}.", ""]
        if new:
            lines += ["| Column | Type | Meaning |", "|---|---|---|", *(_row(*pair) for pair in new), ""]
        described += new
    return "\n".join(lines)


def _name(name: str) -> str:
    return "`peruncod`, `per101` … `per706`" if name in SHARE_COLUMNS else f"`{name}`"


def _row(name: str, column: Column) -> str:
    meaning = "Percentage of units in each category." if name in SHARE_COLUMNS else column.description
    return f"| {_name(name)} | {_kind(column)} | {meaning} |"


def _kind(column: Column) -> str:
    bounds = f", {column.between[0]} to {column.between[1]}" if column.between and column.between[1] is not None else ""
    return f"{column.dtype}{bounds}{', or empty' if column.nullable else ''}"


if __name__ == "__main__":
    print(data_dictionary(), end="")
