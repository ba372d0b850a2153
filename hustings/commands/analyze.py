"""`analyze` and `audit`."""

import argparse
from pathlib import Path

from hustings.commands import Commands


def register(commands: Commands) -> None:
    analyze = commands.add_parser("analyze", help="code and place any documents")
    analyze.add_argument(
        "files", nargs="+", type=Path, metavar="FILE", help="PDF, DOCX, HTML, Markdown, text, CSV, Excel, or a folder"
    )
    analyze.add_argument("--out", required=True, type=Path, metavar="DIR", help="where the tables and the report go")
    analyze.add_argument("--model", type=Path, metavar="DIR", help="a model of your own, in place of the shipped one")
    analyze.add_argument(
        "--manifesto-layout", action="store_true", help="also write text,cmp_code,eu_code files for manifestoR"
    )
    analyze.add_argument(
        "--workspace", type=Path, metavar="DIR", help="calibrate against this workspace's published results"
    )
    analyze.add_argument(
        "--documents", type=Path, metavar="TABLE", help="file, party, country and election_date, for --workspace"
    )
    analyze.add_argument(
        "--coalitions", type=Path, metavar="TABLE", help="coalition, party, country and start_date, for --workspace"
    )
    analyze.set_defaults(command=_analyze)

    audit = commands.add_parser("audit", help="check the results of analyze against your own coding")
    steps = audit.add_subparsers(required=True, metavar="STEP")
    export = steps.add_parser("export", help="write a blind random sample to code by hand")
    check = steps.add_parser("check", help="read it back: agreement, and a bias-corrected RILE")
    for step, command in ((export, _audit_export), (check, _audit_check)):
        step.add_argument("results", type=Path, metavar="DIR", help="the folder that analyze wrote")
        step.add_argument("sheet", type=Path, metavar="SHEET", help="the sample, as CSV")
        step.set_defaults(command=command)
    export.add_argument("--size", type=int, default=100, help="sentences from each document (default: 100)")
    export.add_argument("--seed", type=int, default=0, help="another seed draws another sample")


def _analyze(options: argparse.Namespace) -> int:
    from hustings.analysis.command import analyze_to_folder
    from hustings.analysis.context import load_context

    context = load_context(options.workspace, options.documents, options.coalitions)
    failures = analyze_to_folder(options.files, options.out, options.model, context, options.manifesto_layout)
    return 1 if failures else 0


def _audit_export(options: argparse.Namespace) -> int:
    from hustings.analysis.audit import export_sample

    rows = export_sample(options.results, options.sheet, options.size, options.seed)
    print(f"Wrote {rows} sentences to {options.sheet}. Fill in cmp_code, with H for a heading, then run `audit check`.")
    return 0


def _audit_check(options: argparse.Namespace) -> int:
    from hustings.analysis.audit import check_sample, describe
    from hustings.files.results import AUDIT_SUMMARY

    print(describe(check_sample(options.results, options.sheet)))
    print(f"Wrote {options.results / AUDIT_SUMMARY}.")
    return 0
