import json
from collections import Counter
from itertools import permutations

import polars as pl
import pytest
import xlsxwriter
from hypothesis import assume, given, settings
from hypothesis import strategies as st

from hustings.cli import main
from hustings.headlines.corpus import read_corpus
from hustings.headlines.labelled import read_labelled
from hustings.headlines.labels import LABELS, SHARES
from hustings.headlines.sheets import merge

HEADLINES = "headline\nSoler vence a RUIZ\n=Ruiz duda\nLlueve\nSoler habla\n"


def annotate(*arguments):
    return main(["annotate", *map(str, arguments)])


@pytest.fixture
def masked(tmp_path):
    (tmp_path / "in.csv").write_text(HEADLINES)
    assert annotate("mask", tmp_path / "in.csv", "--target", "Tomás Ruiz=Ruiz", "Soler", "--out", tmp_path) == 0
    sheet = pl.read_csv(tmp_path / "sheet.csv")
    answers = [["POS", "NEG", "NEG"], ["pos", "NEG", "NEU"], ["NEU", "NEG", "POS"]]
    for number, first in enumerate(answers):
        filled = sheet.with_columns(pl.Series("TARGET A", first), pl.Series("TARGET B", ["NEG", None, None]))
        filled.sample(fraction=1, shuffle=True, seed=number).write_csv(
            tmp_path / f"{number}.csv", separator=",;\t"[number]
        )
    return tmp_path


def test_sheets_hide_the_names_and_merge_into_a_table_to_train_on(masked, capsys):
    hidden = pl.read_csv(masked / "sheet.csv")["headline"].to_list()
    assert hidden == ["[TARGET A] vence a [TARGET B]", "'=[TARGET A] duda", "[TARGET A] habla"]

    sheets = [masked / f"{number}.csv" for number in range(3)]
    assert annotate("merge", *sheets, "--key", masked / "key.csv", "--out", masked / "labels.csv") == 0
    assert "3 targets a majority label. Dropped: 1 with no majority" in capsys.readouterr().out
    rows, _ = read_labelled(masked / "labels.csv")
    assert sorted(rows["headline", "target", "party", "label", "positive"].rows()) == [
        ("=Ruiz duda", "Ruiz", "Tomás Ruiz", "NEG", 0),
        ("Soler vence a RUIZ", "RUIZ", "Tomás Ruiz", "NEG", 0),
        ("Soler vence a RUIZ", "Soler", "Soler", "POS", pytest.approx(2 / 3)),
    ]


@pytest.mark.parametrize(
    ("file", "old", "new", "cause"),
    [
        ("1.csv", "duda", "calla", "different headlines under id 2"),
        ("1.csv", "NEU", "maybe", "'maybe' is not NEG"),
        ("1.csv", "\n3;", "\n2;", "is on two rows"),
        ("key.csv", "Soler habla", "", "headline is missing"),
        ("key.csv", "vence", "pierde", "another headline under id 1"),
        ("key.csv", "TARGET B", "TARGET C", "has no TARGET B under id 1"),
    ],
)
def test_sheets_that_do_not_belong_together_are_refused(masked, capsys, file, old, new, cause):
    (masked / file).write_text((masked / file).read_text().replace(old, new))
    assert annotate("merge", masked / "0.csv", masked / "1.csv", "--key", masked / "key.csv") == 1
    assert cause in capsys.readouterr().err


def test_nobodys_work_is_overwritten(masked):
    before = {path: path.read_bytes() for path in masked.iterdir()}
    assert annotate("mask", masked / "in.csv", "--target", "Soler", "--out", masked) == 1
    assert annotate("merge", masked / "0.csv", masked / "1.csv", "--out", masked / "2.csv") == 1
    assert {path: path.read_bytes() for path in masked.iterdir()} == before


def alpha_by_definition(units, ordinal):
    """One less the disagreement within units over that between all values."""
    values = [value for unit in units for value in unit]
    counts = Counter(values)

    def distance(first, second):
        between = LABELS[min(map(LABELS.index, (first, second))) : max(map(LABELS.index, (first, second))) + 1]
        gap = sum(counts[label] for label in between) - (counts[first] + counts[second]) / 2
        return gap**2 if ordinal else first != second

    observed = sum(distance(*pair) / (len(unit) - 1) for unit in units for pair in permutations(unit, 2))
    return 1 - observed / (sum(distance(*pair) for pair in permutations(values, 2)) / (len(values) - 1))


@settings(max_examples=15)
@given(st.lists(st.tuples(*[st.sampled_from([*LABELS, ""])] * 3), max_size=12))
def test_alpha_follows_its_definition(tmp_path_factory, drawn):
    votes = [("NEG", "NEG", "NEG"), *drawn]
    units = [unit for row in votes if len(unit := [vote for vote in row if vote]) > 1]
    assume(len({vote for unit in units for vote in unit}) > 1)
    paths = [tmp_path_factory.mktemp("sheet") / "a.csv" for _ in range(3)]
    for path, column in zip(paths, zip(*votes, strict=True), strict=True):
        path.write_text("id,headline,TARGET A\n" + "".join(f"{row},x,{vote}\n" for row, vote in enumerate(column)))
    merged = merge(paths)
    assert merged.ordinal_alpha == pytest.approx(alpha_by_definition(units, ordinal=True))
    assert merged.nominal_alpha == pytest.approx(alpha_by_definition(units, ordinal=False))


def test_sheets_in_the_authors_layout_lend_their_votes_to_the_json(tmp_path):
    (folder := tmp_path / "headlines").mkdir()
    targets = [{"nombre": name, "partido": name[0], "etiqueta": "POS"} for name in ("Soler", "Ruiz")]
    records = [{"titulo": "Soler y Ruiz", "id": 7, "targets": targets}]
    records += [{"titulo": f"Gana {one['nombre']}", "id": 8 + n, "targets": [one]} for n, one in enumerate(targets)]
    (folder / "dataset.json").write_text(json.dumps(records))
    for number, vote in enumerate(("POS", "POS", "NEG")):
        with xlsxwriter.Workbook(folder / f"{number}.xlsx") as workbook:
            sheet = workbook.add_worksheet()
            rows = [
                ["", "TITULO", " ", "TARGET A", "TARGET B"],
                ["EJEMPLO", "[TARGET A] cae", "SI", "NEG", ""],
                [7, "[TARGET B] y [TARGET A]", "SI", vote, "POS"],
                [8, "Gana [TARGET B]", "SI", "\u200e", "POS"],
                [9, "Gana [TARGET A]", "SI", "POS", ""],
            ]
            for line, row in enumerate(rows):
                sheet.write_row(line, 0, row)
    shares = read_corpus(tmp_path).labelled.select(SHARES).rows()
    assert shares == [(0, 0, 1), pytest.approx((1 / 3, 0, 2 / 3)), (0, 0, 1), (0, 0, 1)]


def test_a_sheet_is_marked_as_utf8_for_excel(masked):
    assert (masked / "sheet.csv").read_bytes().startswith(b"\xef\xbb\xbfid,")


def test_a_label_for_no_target_is_not_blamed_on_the_key(masked, capsys):
    sheets = [masked / "a.csv", masked / "b.csv"]
    for path in sheets:
        pl.read_csv(masked / "sheet.csv").with_columns(pl.Series("TARGET B", ["NEG"] * 3)).write_csv(path)
    assert annotate("merge", *sheets, "--key", masked / "key.csv") == 1
    assert "under id 2, but that headline has no [TARGET B]" in capsys.readouterr().err
