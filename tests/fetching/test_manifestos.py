import subprocess
import tempfile
from pathlib import Path

import pytest
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st
from polars.testing import assert_frame_equal

from hustings.errors import HustingsError
from hustings.fetching.fetch import fetch
from hustings.linking import link_sources
from hustings.sources.corpus import read_corpus
from hustings.sources.dictionaries import read_dictionaries
from hustings.sources.origin import origin
from hustings.sources.texts import read_download
from tests.fetching.server import SAMPLE

TEXTS = "manifesto-project/texts"
ONE = "97220_200504"
CODED = [{"text": "More ferries.", "cmp_code": "411"}, {"text": "Lower tolls.", "cmp_code": "402"}]


def texts(data):
    return {path.stem for path in (data / TEXTS).glob("*")}


def test_the_pipeline_reads_the_download_as_it_reads_the_sample_and_a_second_fetch_touches_nothing(server, data, get):
    everything = {"countries": ["all"], "sources": ["parlgov", "partyfacts", "ches"], "dictionaries": ["de", "es"]}
    everything["also"] = server.unlisted
    fetched = get(**everything)
    ours, sample = read_corpus(data), read_corpus(SAMPLE)
    assert not ours.skipped
    assert_frame_equal(ours.units, sample.units)
    assert_frame_equal(ours.dataset, sample.dataset)
    assert_frame_equal(ours.texts, sample.texts.filter(sample.texts["manifesto_id"] != "tidewater-list"))
    experts = [link_sources(folder, ours.parties, ours.manifestos).experts for folder in (data, SAMPLE)]
    assert_frame_equal(*experts)
    assert_frame_equal(read_dictionaries(data), read_dictionaries(SAMPLE), check_row_order=False)
    assert dict(origin(data)) == {"invented": False, "dataset_version": "2024a", "corpus_version": "2024-1"}
    assert {item for item, _ in fetched.missing} == set(ours.dataset["manifesto_id"]) - texts(data) != set()
    assert "meps.csv" in fetched.by_hand[0]
    assert max(len(request.form.get("keys[]", [])) for request in server.requests) == 50

    def stamps():
        return {path: (path.stat().st_mtime_ns, path.stat().st_ino) for path in (data, *data.rglob("*"))}

    before = stamps()
    server.quota = 0
    again = get(**everything)
    assert stamps() == before
    assert (again.anything_new, again.quota_reached, again.missing) == (False, False, fetched.missing)


def test_terms_and_citations_are_saved_and_git_sees_nothing(server, data, get):
    server.put(ONE, CODED, source="CEMP")
    get(also=[ONE])
    citation = (data / "manifesto-project/CITATION.md").read_text()
    assert all(f"An invented citation of {name}." in citation for name in ("MPDS2024a", "2024-1", "CEMP"))
    assert "Do not redistribute" in (data / "manifesto-project/TERMS.md").read_text()
    subprocess.run(["git", "init", "-q"], cwd=data.parent, check=True)
    assert subprocess.check_output(["git", "status", "--porcelain"], cwd=data.parent) == b""


def test_countries_languages_and_dates_select(server, data, get):
    server.put("97320_200910", CODED, language="german")
    server.put("97420_200910", CODED, language=None)
    fetched = get(
        countries=["alderland", "Tannmark"],
        languages=["German"],
        since="2008-01-01",
        until="2009-12-31",
        also=[ONE],
        skip=["98110_200806"],
    )
    assert texts(data) == {ONE, "97320_200910", "98320_200806", "98520_200806"}
    assert "language is not recorded" in dict(fetched.missing)["97420_200910"]


@pytest.mark.parametrize(
    ("changes", "message"),
    [
        ({}, "Nothing is selected"),
        ({"countries": ["Tanmark"]}, "Did you mean Tannmark"),
        ({"countries": ["Tannmark"], "languages": ["de"]}, "There are: german"),
        ({"also": [ONE], "corpus_version": "2014-1"}, "no version 2014-1. The API lists 2024-1"),
    ],
)
def test_a_selection_of_nothing_is_explained(get, changes, message):
    with pytest.raises(HustingsError, match=message):
        get(**changes)


def test_waiting_for_a_coming_election_is_no_error(get):
    assert "No election" in get(countries=["Tannmark"], languages=["german"], since="2090-01-01").notes[0]


def test_the_quirks_of_the_contract(server, data, get):
    joint = [{"content": "Side by side.", "code": 504}, {"content": "Heading", "code": None}]
    for key in ("97220_200504", "97320_200504"):
        server.put(key, joint, manifesto_id="../../joint")
    server.put("97420_200504", CODED, manifesto_id="NA")
    server.put("97620_200504", CODED, is_primary_doc=False)
    server.put("98110_200411", CODED, title="estimate")
    server.put("98320_200411", [])
    del server.latest.texts["98520_200411"]
    fetched = get(countries=["Alderland", "Tannmark"], since="2004-01-01", until="2005-12-31")
    assert texts(data) == {"97220_200504", "97320_200504"}
    assert server.asked().count("../../joint") == 1
    assert read_download(data / TEXTS / "97320_200504.csv").units.rows() == [
        ("Side by side.", "504"),
        ("Heading", None),
    ]
    assert dict(fetched.missing) == {
        "97420_200504": "the corpus has no machine-readable text of it",
        "97620_200504": "the corpus has only a secondary document",
        "98110_200411": "the corpus has no machine-readable text of it",
        "98320_200411": "its text is empty",
        "98520_200411": "the API lists its text as missing",
    }


def test_a_version_from_the_server_cannot_leave_the_folder(server, get):
    server.release()
    server.latest.dataset_version = "x/../../../../outside"
    assert get(also=[ONE]).dataset_version == "MPDS2024a"


def test_a_new_version_costs_only_what_changed_and_a_pin_goes_back(server, data, get):
    selection = {"countries": ["Alderland"], "since": "2022-01-01"}
    get(**selection)
    server.add_manifesto("97220_202605", "We will mend the quay.")
    server.add_manifesto("97320_202209", CODED * 40)
    server.requests.clear()
    fetched = get(**selection)
    assert server.asked() == ["97220_202605", "97320_202209"]
    assert f"{TEXTS}/97220_202605.csv" in fetched.added
    assert f"{TEXTS}/97320_202209.csv" in fetched.changed
    assert dict(origin(data)) == {"invented": False, "dataset_version": "2025a", "corpus_version": "2026-1"}

    fetched = get(**selection, dataset_version="MPDS2024a", corpus_version="2024-1")
    assert dict(origin(data)) == {"invented": False, "dataset_version": "2024a", "corpus_version": "2024-1"}
    assert "outside this selection or version: 1." in fetched.notes[0]


def test_checksums_can_be_distrusted(server, data, get):
    get(also=[ONE], trust_checksums=False)
    server.release(dataset=False)
    server.latest.texts[ONE][0]["text"] = "Corrected"
    assert f"{TEXTS}/{ONE}.csv" in get(also=[ONE], trust_checksums=False).changed


def test_a_quota_stops_the_fetch_and_nothing_is_asked_for_twice(server, data, get, contents, tmp_path):
    fetch(server.settings(countries=["Alderland"]), tmp_path / "undisturbed", server.key)
    stops = []
    for _ in range(5):
        server.quota = 1
        stops.append(get(countries=["Alderland"]).quota_reached)
        assert origin(data).corpus_version == (None if stops[-1] else "2024-1")
    # The dataset, the parties, the metadata, and two chunks of texts.
    assert stops == [True] * 4 + [False]
    assert contents(data) == contents(tmp_path / "undisturbed")


def test_the_users_files_stay(server, data, get):
    get(also=[ONE])
    own = {f"{TEXTS}/{ONE}.csv": "text\nEdited.", "texts/97320_200504.txt": "Mine.", ".gitignore": "mine"}
    own["manifesto-project/MPDataset_MPDS2024a.csv"] = (SAMPLE / "manifesto-project/MPDataset_sample.csv").read_text()
    (data / "texts").mkdir()
    for name, text in own.items():
        (data / name).write_text(text)
    server.add_manifesto(ONE, CODED)
    server.release()
    fetched = get(also=[ONE, "97320_200504"])
    assert {name: (data / name).read_text() for name in own} == own
    assert fetched.kept == (".gitignore", f"{TEXTS}/{ONE}.csv", "texts/97320_200504.txt")
    assert texts(data) == {ONE}


@pytest.mark.parametrize(
    ("units", "cause"),
    [
        ([{"text": "Static.", "cmp_code": "#?!"}], "not a Manifesto Project code"),
        ([{"text": "Sta\0tic.", "cmp_code": "504"}], "is binary"),
        ([{"text": "Lost.", "cmp_code": "NA"}], "has no codes"),
        ([], "holds no words"),
        (CODED, "under half the size"),
    ],
)
def test_a_corrupt_text_is_an_error_and_the_good_one_stays(server, data, get, units, cause):
    get(also=[ONE])
    good = (data / TEXTS / f"{ONE}.csv").read_bytes()
    server.add_manifesto(ONE, units, annotations=True)
    with pytest.raises(HustingsError, match=f"{ONE}.csv: the delivery is corrupt.*{cause}"):
        get(also=[ONE, "97320_200504"])
    assert (data / TEXTS / f"{ONE}.csv").read_bytes() == good
    assert texts(data) == {ONE, "97320_200504"}
    assert get(also=[ONE, "97320_200504"], skip=[ONE]).corpus_version == "2025-1"


def test_a_corrupt_dataset_leaves_the_last_one(server, data, get, contents):
    get(also=[ONE])
    before = contents(data)
    server.release()
    server.latest.dataset[3][-2] = "4400"
    with pytest.raises(HustingsError, match=r"MPDS2025a\.csv: the delivery is corrupt.*outside -100 to 100"):
        get(also=[ONE])
    assert contents(data) == before


@settings(max_examples=8, suppress_health_check=[HealthCheck.function_scoped_fixture])
@given(st.lists(st.text("ab ,;\"'\n\r\t|=é\xa0\uf0b7").map("ab{}".format), min_size=1, max_size=6))
def test_text_arrives_exactly(server, sentences):
    server.put(ONE, [{"text": sentence, "cmp_code": "504"} for sentence in sentences])
    with tempfile.TemporaryDirectory() as folder:
        fetch(server.settings(also=[ONE]), Path(folder, "data"), server.key)
        assert read_download(Path(folder, "data", TEXTS, f"{ONE}.csv")).units["text"].to_list() == sentences


def test_null_metadata_keeps_the_tables_columns_and_is_counted(server, data, get):
    def lines():
        return (data / "manifesto-project/metadata.csv").read_text().splitlines()

    get(also=[ONE])
    header = lines()[0]
    server.release()
    server.latest.metadata["97320_200504"].update(language=None, manifesto_id=None)
    fetched = get(also=[ONE, "97320_200504"])
    assert (lines()[0], len(lines())) == (header, 3)
    assert texts(data) == {ONE}
    assert dict(fetched.missing) == {"97320_200504": "the corpus has no machine-readable text of it"}
