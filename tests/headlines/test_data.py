import json
import runpy
from datetime import date

import polars as pl
import pytest

from hustings.errors import HustingsError
from hustings.headlines.corpus import read_corpus
from hustings.headlines.inputs import read_headlines
from hustings.headlines.labelled import mixed_polarity, read_labelled
from hustings.headlines.labels import SHARES

FIRST, SECOND = "Soler vence a Ruiz", "Ruiz viaja, por fin"
EXPECTED = [(FIRST, "Soler", "POS"), (FIRST, "Ruiz", "NEG"), (SECOND, "Ruiz", "NEU")]
HUB = [
    {"titulo": headline, "id_noticia": 1, "target": target, "label": ["NEG", "NEU", "POS"].index(label)}
    for headline, target, label in EXPECTED
]
AUTHORS = [
    {
        "titulo": FIRST,
        "id": 1,
        "targets": [
            {"nombre": "Soler ", "partido": "S", "etiqueta": "POS"},
            {"nombre": "Ruiz”", "partido": "R", "etiqueta": "NEG"},
        ],
    },
    {"titulo": SECOND, "id": 2, "targets": [{"nombre": "Ruiz", "partido": "R", "etiqueta": "NEU"}]},
]
LAYOUTS = {
    "authors.json": json.dumps(AUTHORS),
    "hub.jsonl": "\n".join(map(json.dumps, HUB)),
    "hub.csv": pl.DataFrame(HUB).write_csv(),
    "signed.csv": f"headline;target;label\n{FIRST};Soler;+1\n{FIRST};Ruiz;-1,0\n{SECOND};Ruiz;0\n",
    "typed.tsv": f"Mi tabla\n\nTÍTULO\tTarget\tEtiqueta\n{FIRST} \tSoler\tPositivo\n\n{FIRST}\tRuiz\t neg\n"
    f"{SECOND}\tRuiz\tNeutral\n",
}


def write(folder, name, text):
    folder.mkdir(parents=True, exist_ok=True)
    (folder / name).write_text(text, encoding="utf-8")
    return folder / name


@pytest.mark.parametrize("name", [*LAYOUTS, "hub.parquet"])
def test_every_layout_gives_the_same_pairs(tmp_path, name):
    if name in LAYOUTS:
        write(tmp_path, name, LAYOUTS[name])
    else:
        pl.DataFrame(HUB).write_parquet(tmp_path / name)
    rows, reasons = read_labelled(tmp_path / name)
    assert (rows["headline", "target", "label"].rows(), reasons) == (EXPECTED, [])
    assert mixed_polarity(rows).tolist() == [True, True, False]


@pytest.mark.parametrize(
    ("name", "text", "cause"),
    [
        ("a.csv", "headline,target,label\nGana Ruiz,Ruiz,good\n", "line 2: label 'good' is not NEG"),
        ("a.csv", "headline,target,label\nGana Ruiz,Ruiz,1\n", "could count from -1 or from 0"),
        ("a.csv", "headline,target,label\nGana Ruiz,,POS\n", "line 2: target is missing"),
        ("a.csv", f"headline,target,label\n{'x' * 1001},x,POS\n", "limit of 1,000 characters"),
        ("a.json", '[{"titulo": "Gana Ruiz"', "not a list of records"),
        ("a.json", '[{"titulo": "Gana Ruiz", "targets": ["Ruiz"]}]', "record 1: is not a headline with"),
        ("a.json", '[{"titulo": "Gana Ruiz", "target": "Ruiz"}]', "record 1: has no 'label'"),
        ("a.parquet", "text", "not a list of records"),
    ],
)
def test_bad_labelled_files_are_refused_with_the_cause(tmp_path, name, text, cause):
    with pytest.raises(HustingsError, match=cause):
        read_labelled(write(tmp_path, name, text))


def test_unusable_rows_are_left_out_with_a_reason_and_overruled_votes_are_ignored(tmp_path):
    text = (
        "headline,target,label,votes_negative,votes_neutral,votes_positive\n"
        "Gana Ruiz,Soler,POS,,,\nCae Ruiz,Ruiz,,,,\nSube Ruiz,Ruiz,POS,0,1,3\nHabla Ruiz,Ruiz,NEG,0,3,0\n"
    )
    rows, reasons = read_labelled(write(tmp_path, "a.csv", text))
    assert reasons == ["line 2: 'Soler' does not occur in its headline.", "line 3: has no label."]
    assert rows.select(SHARES).rows() == [(0, 0.25, 0.75), (1, 0, 0)]


def test_headlines_come_from_a_table_or_from_lines_of_text(tmp_path):
    table = read_headlines(write(tmp_path, "a.csv", ",medio,fecha,titulo\n0,El Faro,21/09/2019 00:00,Gana Ruiz\n"))
    assert table.rows() == [(2, "Gana Ruiz", "El Faro", date(2019, 9, 21))]
    lines = read_headlines(write(tmp_path, "a.txt", "Gana Ruiz, otra vez\r\n\r\nCae Soler"))
    assert lines.rows() == [(1, "Gana Ruiz, otra vez", None, None), (3, "Cae Soler", None, None)]


def test_a_data_folder_is_sorted_by_columns_and_labelled_headlines_are_not_scored(tmp_path):
    folder = tmp_path / "Headlines"
    write(folder, "one.json", LAYOUTS["authors.json"])
    write(folder, "two.csv", f"titulo\n{FIRST.upper()}\nRuiz duda\n")
    write(folder, "notes.docx", "")
    corpus = read_corpus(tmp_path)
    assert (len(corpus.labelled), corpus.unlabelled["headline"].to_list()) == (3, ["Ruiz duda"])
    assert corpus.targets == {"R": ["r", "ruiz"], "S": ["s", "soler"]}
    assert dict(corpus.skipped) == {"notes.docx": "Not a table, JSON or Parquet.", "two.csv": "Labelled already: 1."}

    write(folder, "three.csv", "headline,target,lable\nGana Ruiz,Ruiz,POS\n")
    with pytest.raises(HustingsError, match=r"three\.csv: has no column named 'label'"):
        read_corpus(tmp_path)


def test_regenerating_the_sample_gives_the_committed_files(tmp_path, root):
    runpy.run_path(str(root / "sample/source/headlines.py"))["generate"](tmp_path)
    committed = {path.name: path.read_bytes() for path in (root / "sample/headlines").glob("*.csv")}
    assert {path.name: path.read_bytes() for path in tmp_path.iterdir()} == committed


def test_a_blank_party_cell_leaves_a_name_with_its_party(tmp_path):
    rows = "Gana Ruiz,Ruiz,POS,Frente\nCae Ruiz,Ruiz,NEG,\nCae Soler,Soler,NEG,\n"
    write(tmp_path / "headlines", "a.csv", f"headline,target,label,party\n{rows}")
    assert read_corpus(tmp_path).targets == {"Frente": ["frente", "ruiz"], "Soler": ["soler"]}


def test_rows_that_an_earlier_file_has_are_counted_once(tmp_path):
    folder, header = tmp_path / "headlines", "Titolo,text,media_name,publish_date\n"
    for name in ("a.csv", "b.csv"):
        write(folder, name, LAYOUTS["hub.csv"])
    write(folder, "c.csv", f"{header}Gana Ruiz,Body,El Faro,2019-09-21\nCae Ruiz,Body,,\n")
    write(folder, "d.csv", f"{header}Gana Ruiz,,El Faro,21.09.2019\nGana Ruiz,,La Voz,21.09.2019\nCae Ruiz,,,\n")
    corpus = read_corpus(tmp_path)
    assert (len(corpus.labelled), corpus.unlabelled["outlet"].to_list()) == (3, ["El Faro", None, "La Voz", None])
    assert corpus.skipped == [("b.csv", "Labelled in an earlier file: 3."), ("d.csv", "In an earlier file: 1.")]


def test_a_databases_dates_are_passed_over_unless_they_give_a_day(tmp_path, caplog):
    table = read_headlines(write(tmp_path, "a.csv", "title,pubtitle,pubdate\nGana Ruiz,El Faro,Jan 2019\n"))
    assert table.rows() == [(2, "Gana Ruiz", "El Faro", None)]
    assert "without dates" in caplog.text and "Jan 2019" in caplog.text
