"""`headlines` and `annotate`."""

import argparse
from pathlib import Path

from hustings.commands import Commands
from hustings.errors import HustingsError


def register(commands: Commands) -> None:
    score = commands.add_parser("headlines", help="sentiment toward each target in headlines")
    _add_headlines_and_targets(score, "where the tables and the report go")
    score.add_argument("--model", type=Path, metavar="DIR", help="a model of your own, in place of the shipped one")
    score.set_defaults(command=_score)

    annotate = commands.add_parser("annotate", help="label headlines of your own, to train on")
    steps = annotate.add_subparsers(required=True, metavar="STEP")
    mask = steps.add_parser("mask", help="write a sheet with the targets hidden, and its key")
    _add_headlines_and_targets(mask, "where sheet.csv and key.csv go")
    mask.set_defaults(command=_mask)
    merge = steps.add_parser("merge", help="merge the annotators' sheets by majority, and report their agreement")
    merge.add_argument("sheets", nargs="+", type=Path, metavar="SHEET", help="one for each annotator")
    merge.add_argument("--key", type=Path, metavar="FILE", help="key.csv, to put the names back")
    merge.add_argument("--out", type=Path, metavar="FILE", help="the labelled table, as CSV")
    merge.set_defaults(command=_merge)


def _add_headlines_and_targets(command: argparse.ArgumentParser, out: str) -> None:
    command.add_argument(
        "file", type=Path, metavar="FILE", help="CSV or Excel with headline and perhaps outlet and date; or plain text"
    )
    command.add_argument(
        "--target", required=True, nargs="+", action="extend", metavar="NAME", help="a name, or NAME=ALIAS,ALIAS"
    )
    command.add_argument("--out", required=True, type=Path, metavar="DIR", help=out)


def _score(options: argparse.Namespace) -> int:
    from hustings.headlines.command import score_to_folder

    score_to_folder(options.file, options.target, options.out, options.model)
    return 0


def _mask(options: argparse.Namespace) -> int:
    from hustings.files.write import write_csv
    from hustings.headlines.inputs import parse_targets, read_headlines
    from hustings.headlines.sheets import mask

    sheet_path, key_path = _unused(options.out / "sheet.csv"), _unused(options.out / "key.csv")
    targets = parse_targets(options.target)
    sheet, key = mask(read_headlines(options.file)["headline"].drop_nulls().to_list(), targets)
    write_csv(key, key_path)
    write_csv(sheet, sheet_path, to_fill_in=True)
    print(f"Wrote {len(sheet):,} headlines with {len(key):,} targets to {sheet_path}.")
    for target in sorted(targets.keys() - set(key["party"])):
        print(f"No headline mentions {target}.")
    print(f"Give each annotator a copy, to fill with NEG, NEU or POS under each letter. Keep {key_path} from them.")
    return 0


def _merge(options: argparse.Namespace) -> int:
    from hustings.files.write import write_csv
    from hustings.headlines.sheets import merge, unmask

    merged = merge(options.sheets)
    labelled = unmask(merged, options.key)
    print(merged.summary())
    if options.out:
        if options.out.suffix.lower() != ".csv":
            raise HustingsError(f"{options.out}: the table is written as CSV, so end its name in .csv.")
        if labelled.is_empty():
            raise HustingsError(f"No target has a majority, so {options.out} is not written. Add an annotator.")
        write_csv(labelled, _unused(options.out))
        print(f"Wrote {options.out}. In a data folder's headlines/, `hustings run` trains on it.")
    return 0


def _unused(path: Path) -> Path:
    """These files hold people's work, so none is ever replaced."""
    if path.exists():
        raise HustingsError(f"{path} is there already. Move it, or choose another --out.")
    return path
