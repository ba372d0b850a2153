"""The data dictionary, from the contracts: `python -m schemas.dictionary`."""

import importlib

from hustings.scheme.codes import SHARE_COLUMNS
from schemas.contract import Column, Contract

_MODULES = ("ingest", "link", "units", "align", "predict", "scale", "calibrate", "evaluate")
_OPENING = """\
# Data dictionary

Made from the contracts in `schemas/` by `make docs`. Tables are Parquet, sorted by their key. Those under `work/` are
handed from stage to stage; read only what is published under `outputs/` and `reports/`. The tables of
`hustings analyze` are described in [Analysing documents](analyze.md).

## Which position suits which study

| Your study | Use | Why |
|---|---|---|
| Where a party stood, as a control or a description | `rile_calibrated` | It has the smallest error |
| Coalition formation, or party families in the European Parliament | `rile_text` | `rile_calibrated` contains coalitions, so the finding would be circular |
| Change or stability between elections | `rile_text` | `rile_calibrated` contains the party's past, and so understates change |
| Diffusion between parties or countries | `rile_text` | `rile_calibrated` contains other parties' positions |
| Placing parties as experts would | `expert_*` | Fitted to the expert survey, so not for comparing manifestos with experts |
| A manifesto that has been coded by hand | `rile_hand` | The predictions estimate it |

Only `rile_calibrated` and its interval use anything but the manifesto's own text.
"""


def contracts() -> list[Contract]:
    """Every contract, in the order of the stages."""
    modules = [importlib.import_module(f"schemas.{name}") for name in _MODULES]
    found = {value.path: value for module in modules for value in vars(module).values() if isinstance(value, Contract)}
    return list(found.values())


def data_dictionary() -> str:
    lines = [_OPENING]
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
                    f"| `peruncod`, `per101` … `per706` | {_kind(column)} | Percentage of scored units in each category. |"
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
