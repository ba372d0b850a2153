"""`hustings analyze` with the shipped model and the real encoder."""

import csv
import hashlib
import json
import shutil

import polars as pl
import pytest
from reportlab.lib.styles import getSampleStyleSheet
from reportlab.platypus import PageBreak, Paragraph, SimpleDocTemplate

import hustings
from hustings.analysis.arrivals import score_arrivals
from hustings.analysis.inputs import list_inputs
from hustings.cli import main
from hustings.files.units import read_units
from hustings.saved.model import SHIPPED, load_model
from hustings.scheme.codes import LEFT, RIGHT, SHARE_COLUMNS
from hustings.sources.corpus import read_corpus
from hustings.sources.texts import read_download
from hustings.text.segment import all_units

ROWS = [
    ("We will hire more nurses and build new hospitals.", "504"),
    ("=SUM(1+1) is what our opponents call a budget.", "305.1"),
    ("</script><img src=x onerror=alert(1)> is no policy.", "000"),
    ("  We will put more police on the streets\nand lengthen prison sentences.", "605.1"),
    ("", "H"),
    ("- Protect rivers and forests from pollution.", "501"),
]


@pytest.fixture(scope="module")
def out(tmp_path_factory, root):
    folder = tmp_path_factory.mktemp("analyze")
    inputs = shutil.copytree(root / "sample/documents", folder / "in")
    with (inputs / "table.csv").open("w", newline="") as file:
        csv.writer(file).writerows([("Text", "cmp_code"), *ROWS])
    styles = getSampleStyleSheet()
    body = "We will raise the minimum wage and give every worker the right to join a union. " * 3
    story = [
        Paragraph("We will defend work", styles["Title"]),
        Paragraph(body),
        PageBreak(),
        Paragraph("We will cut the income tax."),
    ]
    SimpleDocTemplate(str(inputs / "Leaflet.PDF")).build(story)
    (inputs / "polski.txt").write_text(
        "Zbudujemy nowe szpitale i zatrudnimy więcej pielęgniarek w każdym powiecie.", encoding="utf-8"
    )
    (inputs / "empty.txt").touch()
    (inputs / "logo.png").write_bytes(b"\x89PNG")
    assert main(["analyze", str(inputs), "--out", str(folder / "out"), "--manifesto-layout"]) == 1
    return folder / "out"


def table(out, name, document=None):
    frame = pl.read_parquet(out / f"{name}.parquet")
    return frame.filter(document=document) if document else frame


def test_documents_are_placed_in_order_with_consistent_shares(out):
    documents = table(out, "documents").filter(
        pl.col("document").is_in(["harbour-workers", "middle-way", "hearth-enterprise"])
    )
    assert documents.sort("rile")["document"].to_list() == ["harbour-workers", "middle-way", "hearth-enterprise"]
    for row in documents.to_dicts():
        assert row["rile_low"] < row["rile"] < row["rile_high"]
        assert row["logit_rile_low"] < row["logit_rile"] < row["logit_rile_high"]
        assert sum(row[name] for name in SHARE_COLUMNS) == pytest.approx(100, abs=0.01)
        assert sum(row[f"per{code}"] for code in RIGHT) - sum(row[f"per{code}"] for code in LEFT) == pytest.approx(
            row["rile"], abs=0.01
        )
        assert (row["basis"], row["too_short"], row["language"]) == ("text alone", False, "en")


def test_a_tables_rows_come_back_one_each_with_exact_text_and_no_formula(out):
    sentences = table(out, "sentences", "table")
    assert sentences["text"].to_list() == [text for text, _ in ROWS]
    assert sentences["predicted_code"].gather([0, 3, 4, 5]).to_list() == ["504", "605", None, "501"]
    assert sentences["predicted_name"][0] == "Welfare state expansion"
    written = pl.read_csv(out / "sentences.csv", infer_schema=False)
    assert len(written) == len(table(out, "sentences"))
    assert written.filter(document="table")["text"].gather([1, 5]).to_list() == [f"'{ROWS[1][0]}", f"'{ROWS[5][0]}"]


def test_hand_codes_are_reported_beside_the_models(out):
    row = table(out, "documents", "table").row(0, named=True)
    assert (row["hand_coded_units"], row["rile_hand"]) == (5, pytest.approx(20))
    assert row["agreement"] in (pytest.approx(0.6), pytest.approx(0.8), 1)


def test_a_pdf_has_page_numbers_and_its_heading_is_not_scored(out):
    sentences = table(out, "sentences", "Leaflet")
    assert sentences["page", "scored"].row(0) == (1, False)
    assert sentences["text", "page", "scored"].row(-1) == ("We will cut the income tax.", 2, True)
    assert table(out, "documents", "Leaflet")["units"].item() == len(sentences) - 1


def test_the_manifesto_layout_reads_back_as_a_coded_download(out):
    path = out / "manifesto-layout/Leaflet.csv"
    assert path.read_text().splitlines()[:2] == ["text,cmp_code,eu_code", "We will defend work,H,NA"]
    assert read_units(path)["code"][1] == "701"


def test_the_record_names_inputs_model_failures_and_citations(out):
    record = json.loads((out / "run.json").read_bytes())
    inputs = {entry["document"]: entry for entry in record["inputs"]}
    assert inputs["table"]["sha256"] == hashlib.sha256((out.parent / "in/table.csv").read_bytes()).hexdigest()
    assert "no coded training data in this language (pl)" in " ".join(inputs["polski"]["notices"])
    assert inputs["middle-way"]["notices"] == []
    assert [failure["document"] for failure in record["failures"]] == ["empty"]
    assert record["encoder"]["revision"][:12] in record["methods"]
    assert any("Manifesto Corpus" in citation for citation in record["citations"])


def test_the_report_in_a_browser(out, open_page):
    page = open_page(out / "report.html")
    notices = " ".join(page.locator(".notice").all_inner_texts())
    assert "empty.txt: is empty" in notices
    assert "table. Too short to place" in notices
    dots = [dot.bounding_box()["x"] for dot in page.locator("#line .point").all()]
    assert dots == sorted(dots)
    assert len(dots) == len(table(out, "documents"))

    page.select_option("#document", label="hearth-enterprise")
    scored = table(out, "sentences", "hearth-enterprise").filter("scored")
    for view, column, descending in (
        ("right", "pull", True),
        ("left", "pull", False),
        ("unsure", "probability", False),
    ):
        page.select_option("#view", view)
        best = scored.sort(column, descending=descending)["text"][:3]
        assert page.locator(".unit span").first.text_content() in best
    page.select_option("#view", "all")
    page.select_option("#category", "605")
    assert (
        page.locator(".unit.d6").count()
        == page.locator(".unit").count()
        == len(scored.filter(predicted_code="605"))
        > 0
    )

    page.select_option("#category", "")
    page.select_option("#document", label="table")
    page.fill("#search", "IMG")
    assert page.locator(".unit span").all_text_contents() == [ROWS[2][0]]
    assert page.locator("img").count() == 0


def test_python_gives_the_same_numbers_and_writes_nothing(out, root, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    path = root / "sample/documents/middle-way.txt"
    with pytest.warns(UserWarning, match=r"my missing\.pdf: cannot be read"):
        found = hustings.analyze([str(path), path.read_text(), "my missing.pdf"])
    assert found.documents["document"].to_list() == ["middle-way", "text-2"]
    assert found.documents["rile"].to_list() == pytest.approx(
        [table(out, "documents", "middle-way")["rile"].item()] * 2, abs=0.05
    )
    assert found.sentences.schema == table(out, "sentences").schema
    assert found.failures["document"].to_list() == ["my missing"]
    assert not list(tmp_path.iterdir())


def test_a_whole_text_in_one_cell_is_cut_into_units(root):
    found = hustings.analyze(root / "sample/manifesto-project/texts/98320_201711.csv")
    assert len(found.sentences) > 40


def test_so_is_a_short_one(tmp_path):
    (tmp_path / "plan.csv").write_text("text\nWe will cut taxes. We want peace.\n")
    assert hustings.analyze(tmp_path / "plan.csv").sentences["text"].to_list() == [
        "We will cut taxes.",
        "We want peace.",
    ]


def test_the_pipeline_cuts_a_document_and_passes_over_its_headings_as_analyze_does(tmp_path):
    (tmp_path / "plan.md").write_text(
        "# Our pledges:\n\nwe will cut taxes.\n\n## We will build homes.\n\nWe want peace.\n"
    )
    (tmp_path / "documents.csv").write_text("file,party,country,election_date\nplan.md,Dawn,Sweden,2026-09-13\n")
    corpus, model = read_corpus(tmp_path), load_model(SHIPPED)
    units = all_units(corpus.units, corpus.texts.join(corpus.manifestos, on="manifesto_id"), model.splitter)
    scored, found = score_arrivals(model, corpus.manifestos, units), hustings.analyze(tmp_path / "plan.md")
    assert scored.sentences["scored"].to_list() == [False, True, False, True]
    assert scored.sentences["text", "scored"].equals(found.sentences["text", "scored"])
    assert scored.positions["rile_text"].item() == pytest.approx(found.documents["rile"].item(), abs=0.05)


def test_files_of_one_name_get_names_of_their_own(tmp_path):
    paths = [tmp_path / name for name in ("a/plan.pdf", "b/plan.pdf", "b/plan.txt", "b/other.txt", "b/other.txt")]
    assert [one.name for one in list_inputs(paths)[0]] == ["a/plan.pdf", "b/plan.pdf", "plan.txt", "other"]


def test_no_input_or_other_file_is_overwritten(tmp_path, capsys):
    (tmp_path / "sentences.csv").write_text("text\nWe will build homes.\n")
    (tmp_path / "plan.txt").write_text("We will build homes.")
    (tmp_path / "run.json").write_text("{}")
    for name in ("sentences.csv", "plan.txt"):
        assert main(["analyze", str(tmp_path / name), "--out", str(tmp_path)]) == 1
        assert "sentences.csv is not ours" in capsys.readouterr().err
    assert (tmp_path / "sentences.csv").read_text() == "text\nWe will build homes.\n"


def test_a_second_run_replaces_our_files_and_spares_edited_ones(out, tmp_path, capsys):
    again = shutil.copytree(out, tmp_path / "again")
    (again / "manifesto-layout/table.csv").write_text("corrected by hand")
    arguments = ["analyze", str(out.parent / "in/table.csv"), "--out", str(again)]
    assert main([*arguments, "--manifesto-layout"]) == 1
    assert "has been edited" in capsys.readouterr().err
    assert main(["analyze", str(again / "sentences.csv"), "--out", str(again)]) == 1
    assert "would replace the input" in capsys.readouterr().err
    assert main(arguments) == 0
    assert table(again, "documents")["document"].to_list() == ["table"]
    assert [path.read_text() for path in (again / "manifesto-layout").iterdir()] == ["corrected by hand"]


@pytest.mark.parametrize("sources", [{"Labour": "We will build."}, pl.DataFrame({"text": ["We will."]}), None, [3], []])
def test_python_refuses_what_is_no_list_of_documents(sources):
    with pytest.raises(hustings.HustingsError):
        hustings.analyze(sources)


def test_a_run_with_nothing_readable_keeps_earlier_results(out, capsys):
    before = (out / "sentences.csv").read_bytes()
    assert main(["analyze", str(out.parent / "in/empty.txt"), "--out", str(out)]) == 1
    assert "empty.txt: is empty" in capsys.readouterr().err
    assert (out / "sentences.csv").read_bytes() == before


def test_a_damaged_or_newer_model_is_refused(tmp_path):
    model = shutil.copytree(SHIPPED, tmp_path / "model")
    (model / "model.safetensors").write_bytes(b"cut short")
    with pytest.raises(hustings.HustingsError, match="damaged or incomplete"):
        hustings.analyze("We will build homes.", model=model)
    (model / "model.json").write_text('{"format": 99}')
    with pytest.raises(hustings.HustingsError, match="from a newer Hustings"):
        hustings.analyze("We will build homes.", model=model)


def test_a_model_of_format_1_gives_what_it_gave_in_the_first_release(root):
    """The folder, with a small random network, was saved by that release, which also gave these figures."""
    files = [root / "sample/documents" / name for name in ("harbour-workers.md", "hearth-enterprise.md")]
    found = hustings.analyze(files, model=root / "tests/analysis/format-1").documents
    assert found["units"].to_list() == [429, 460]
    assert found["rile_low"].to_list() == pytest.approx([-21.17, -21.06], abs=0.05)


@pytest.mark.parametrize(
    ("folder", "figures"), [("format-1", (-3.528, 3.856)), ("format-2", (-3.961, 4.376)), ("format-3", (0.050, 0))]
)
def test_a_stored_model_gives_the_figures_of_the_code_that_saved_it(root, monkeypatch, folder, figures):
    """In float32, which every CPU rounds alike. Format 2 has topic weights and a tuned reader, and 3 a tuning."""
    monkeypatch.setattr("hustings.encoding.encoder.choose_precision", lambda _: "float32")
    text = "We will build a ferry for every island. Taxes on small firms will fall."
    found = hustings.analyze(text, model=root / "tests/analysis" / folder).documents
    assert found["rile", "expert_left_right"].row(0) == pytest.approx(figures, abs=0.02)


def test_filler_and_a_vague_line_show_their_doubt_and_may_have_no_category():
    lines = ["We will spend more on public hospitals.", "We will change this.", "Thank you, Madam President."]
    clear, vague, filler = (hustings.analyze(line).sentences.row(0, named=True) for line in lines)
    assert max(vague["probability"], filler["probability"]) < clear["probability"] - 0.2
    assert len({vague[f"{rank}_code"] for rank in ("predicted", "second", "third")}) == 3
    assert hustings.analyze(lines[2]).documents["peruncod"].item() > 2


def test_the_shipped_model_is_small():
    assert sum(path.stat().st_size for path in SHIPPED.iterdir()) < 15e6


def test_a_misspelt_workspace_is_not_taken_for_the_one_above_it(tmp_path):
    main(["init", str(tmp_path / "study")])
    with pytest.raises(hustings.HustingsError, match="does not exist"):
        hustings.analyze("We will build new hospitals.", workspace=tmp_path / "study/typo")


def test_a_table_saved_as_unicode_text_keeps_its_codes_and_prose_stays_prose(tmp_path):
    (table := tmp_path / "table.txt").write_text("text\tcmp_code\nWe will build. Soon.\t504\n", encoding="utf-16")
    (prose := tmp_path / "prose.txt").write_text("Content\tPage\n\nWe will build.\n")
    found = hustings.analyze([table, prose]).sentences
    assert found["text", "cmp_code"].rows() == [
        ("We will build. Soon.", "504"),
        ("Content Page", None),
        ("We will build.", None),
    ]
    assert read_download(table).units["code"].to_list() == ["504"]


def test_a_folder_can_take_its_own_results_twice_and_no_two_documents_share_a_file(tmp_path):
    for name in ("a/x.txt", "b/x.txt", "a_x.txt.md"):
        (tmp_path / name).parent.mkdir(exist_ok=True)
        (tmp_path / name).write_text(f"We will build a school in {name[0]}{len(name)}.")
    command = ["analyze", str(tmp_path), "--out", str(tmp_path), "--manifesto-layout"]
    assert main(command) == 0
    (tmp_path / "audit-summary.csv").write_text("of the first results")
    assert main(command) == 0
    assert len({path.read_text() for path in (tmp_path / "manifesto-layout").iterdir()}) == 3
    assert [path.name for path in tmp_path.glob("audit*")] == ["audit-summary-outdated.csv"]


def test_python_callers_get_no_position_for_a_mistyped_folder_and_no_stray_exception():
    for source in ("manifestos", "~nobody-here/a.txt"):
        with pytest.raises(hustings.HustingsError, match=f"{source}: cannot be read"):
            hustings.analyze(source)
    with pytest.raises(hustings.HustingsError, match="not DataFrame"):
        hustings.analyze("We will build.", documents=pl.DataFrame())
    assert hustings.analyze("We will \ud83dbuild.").sentences["text"].to_list() == ["We will build."]


def test_the_folder_that_a_browser_saves_beside_a_page_is_passed_over(tmp_path):
    for name in ("Plan.html", "Plan_files/frame.html", "party_files/leaflet.html"):
        (tmp_path / name).parent.mkdir(exist_ok=True)
        (tmp_path / name).touch()
    assert [one.name for one in list_inputs([tmp_path])[0]] == ["Plan", "leaflet"]
