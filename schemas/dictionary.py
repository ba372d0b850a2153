"""The data dictionary, from the contracts: `python -m schemas.dictionary`."""

import importlib
from pathlib import Path

from hustings.scheme.codes import SHARE_COLUMNS
from schemas.contract import Column, Contract

_MODULES = ("ingest", "link", "units", "align", "predict", "scale", "calibrate", "evaluate")


def contracts() -> list[Contract]:
    """Every contract, in the order of the stages."""
    modules = [importlib.import_module(f"schemas.{name}") for name in _MODULES]
    found = {value.path: value for module in modules for value in vars(module).values() if isinstance(value, Contract)}
    return list(found.values())


def data_dictionary() -> str:
    lines = [Path(__file__).with_suffix(".md").read_text(encoding="utf-8")]
    for contract in sorted(contracts(), key=lambda contract: not contract.description.startswith("Published")):
        key = ", ".join(f"`{name}`" for name in contract.key)
        lines += [
            f"## `{contract.path}`",
            "",
            f"{contract.description} Key: {key}.",
            "",
            "| Column | Type | Meaning |",
            "|---|---|---|",
        ]
        for name, column in contract.columns.items():
            if name == SHARE_COLUMNS[0]:
                lines.append(
                    f"| `peruncod`, `per101` … `per706` | {_kind(column)} | Percentage of units in each category. |"
                )
            elif name not in SHARE_COLUMNS:
                lines.append(f"| `{name}` | {_kind(column)} | {column.description} |")
        lines.append("")
    return "\n".join(lines)


def _kind(column: Column) -> str:
    bounds = f", {column.between[0]} to {column.between[1]}" if column.between and column.between[1] is not None else ""
    return f"{column.dtype}{bounds}{', or empty' if column.nullable else ''}"


if __name__ == "__main__":
    print(data_dictionary(), end="")
