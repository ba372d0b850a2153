import shutil
import subprocess
import sys
from types import SimpleNamespace

import polars as pl
import pytest

from hustings.cli import main
from hustings.errors import HustingsError
from hustings.headlines.api import score_headlines
from hustings.headlines.saved import SHIPPED, load_model
from schemas import headlines
from tasks import headlines_ingest, headlines_release, headlines_score, headlines_train

TARGETS = ["Inés Barrientos=Barrientos", "Ramón Quirós=Quirós"]


def command(file, out, *more):
    return main(["headlines", str(file), "--out", str(out), "--target", *map(str, more)])


def test_the_shipped_adapter_reads_each_target_and_ignores_who_it_is():
    lines = ["Ovación para {a}, que logra un triunfo histórico", "Escándalo: procesan a {a} por corrupción"]
    lines += ["Dónde vota {a} y a qué hora", "{a} acusó a {b} de mentir y de arruinar al país"]
    first, second = (
        score_headlines([line.format(a=a, b=b) for line in lines], [a, b])
        for a, b in [("Soler", "Ruiz"), ("Ruiz", "Soler")]
    )
    labels = first.sentiment["sentiment"].to_list()
    assert (labels[:3], labels[4]) == (["POS", "NEG", "NEU"], "NEG")
    assert first.sentiment["negative"][3] < first.sentiment["negative"][4] - 0.2
    assert first.sentiment["probability"].equals(second.sentiment["probability"])
    assert "Argentina" in first.notices[0]
    assert sum(path.stat().st_size for path in SHIPPED.iterdir()) < 15e6


def test_the_command_writes_tables_and_a_page_where_text_stays_text(tmp_path, root, open_page, capsys):
    rows = pl.read_csv(root / "sample/headlines/campaign.csv").head(40)
    outlet = pl.col("outlet").replace("Diario del Puerto", "<img src=x> $a_$")
    rows = rows.with_columns(outlet, headline=pl.concat_str(pl.lit("=1+1 "), "headline"))
    rows.write_csv(tmp_path / "in.csv", separator=";")
    assert command(tmp_path / "in.csv", tmp_path / "out", *TARGETS, "<b>C</b>=Montaraz", "Nadie") == 0
    assert "No headline mentions Nadie." in capsys.readouterr().out

    found = pl.read_csv(tmp_path / "out/sentiment.csv")
    assert found.columns[:4] == ["headline", "target", "sentiment", "probability"]
    assert len(found) == rows["headline"].str.count_matches("Barrientos|Quirós|Montaraz").sum()
    assert found["headline"].str.starts_with("'=").all()
    page = open_page(tmp_path / "out/report.html")
    assert (page.locator("svg").count(), page.locator("img, b").count()) == (3, 0)
    assert "<img src=x> $a_$" in page.locator("svg").nth(1).text_content()

    assert main(["analyze", str(root / "sample/documents"), "--out", str(tmp_path / "out")]) == 1
    assert "results of another command" in capsys.readouterr().err

    # A failed run leaves the results, and an edited result is not replaced.
    before = (tmp_path / "out/sentiment.csv").read_bytes()
    assert command(tmp_path / "in.csv", tmp_path / "out", "Nadie") == 1
    (tmp_path / "out/tone.csv").write_text("mine")
    assert command(tmp_path / "in.csv", tmp_path / "out", *TARGETS) == 1
    assert (tmp_path / "out/sentiment.csv").read_bytes() == before
    assert (tmp_path / "out/tone.csv").read_text() == "mine"


@pytest.mark.parametrize(
    ("given", "targets", "model", "cause"),
    [
        ("Gana Ruiz", "Ruiz", None, "no file's name"),
        ("absent.csv", "Ruiz", None, "cannot be read"),
        (["Gana Ruiz", None], "Ruiz", None, "one is NoneType"),
        (pl.DataFrame({"headline": ["Gana Ruiz"]}), "Ruiz", None, "not DataFrame"),
        (["Gana Ruiz"], {"Ruiz": 3}, None, "not int"),
        (["Gana Ruiz"], "Ruiz", SHIPPED.parent / "manifesto", "no headline model"),
    ],
)
def test_bad_arguments_name_their_cause(given, targets, model, cause):
    with pytest.raises(HustingsError, match=cause):
        score_headlines(given, targets, model=model)


def test_no_mention_gives_empty_tables():
    scores = score_headlines([], {"Ruiz": "el alcalde"})
    assert (len(scores.sentiment), len(scores.tone), scores.notices[1:]) == (0, 0, ["No headline mentions Ruiz."])


@pytest.mark.usefixtures("own_cache")
def test_the_stages_train_and_score_and_new_headlines_leave_the_training_inputs_alone(
    tmp_path, root, tiny, monkeypatch
):
    monkeypatch.chdir(tmp_path)
    shutil.copytree(root / "sample/headlines", "data/headlines")
    shutil.copy(root / "sample/INVENTED.md", "data")
    settings = SimpleNamespace(headlines=tiny)
    for stage in (headlines_ingest, headlines_train, headlines_score, headlines_release):
        stage.run(settings)
    assert headlines.SENTIMENT.read()["line"].n_unique() == 72
    assert "learned from invented headlines" in headlines.NOTICES.read_text()
    assert load_model(headlines.MODEL).description.pairs < len(headlines.LABELLED.read())
    assert load_model(headlines.RELEASE).description.pairs == len(headlines.LABELLED.read())

    before = [path.read_bytes() for path in (headlines.LABELLED.file, headlines.ORIGIN)]
    (tmp_path / "data/headlines/a.csv").write_text("headline\nQuirós dimite\n")
    headlines_ingest.run(settings)
    assert len(headlines.UNLABELLED.read()) == 73
    assert [path.read_bytes() for path in (headlines.LABELLED.file, headlines.ORIGIN)] == before


def test_with_no_headlines_the_stages_write_empty_tables_and_load_no_torch(tmp_path, root):
    script = (
        f"import sys; sys.path.insert(0, {str(root)!r})\n"
        "from tasks import headlines_ingest as a, headlines_train as b, headlines_score as c\n"
        "for stage in (a, b, c): stage.run(None)\n"
        "assert 'torch' not in sys.modules"
    )
    subprocess.run([sys.executable, "-c", script], cwd=tmp_path, check=True)
    assert [len(pl.read_parquet(path)) for path in tmp_path.rglob("*.parquet")] == [0] * 9


def test_a_table_saved_as_unicode_text_is_read_as_a_table(tmp_path):
    (path := tmp_path / "a.txt").write_text("Headline\tOutlet\nPierde Soler\tRadio Ruiz\n", encoding="utf-16")
    found = score_headlines(path, ["Soler", "Ruiz"]).sentiment
    assert found["headline", "target", "outlet"].rows() == [("Pierde Soler", "Soler", "Radio Ruiz")]


def test_aliases_in_one_string_are_split_and_half_a_character_is_dropped():
    found = score_headlines(["Gana Ruiz \ud83d", "Habla Ana"], {"Ana Ruiz": "Ruiz, Ana"}).sentiment
    assert found["headline"].to_list() == ["Gana Ruiz", "Habla Ana"]
