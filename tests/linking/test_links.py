from datetime import date

import polars as pl
import pytest
import xlsxwriter

from hustings.errors import HustingsError
from hustings.linking import link_sources
from hustings.sources.dataset import read_dataset
from hustings.sources.parties import PARTIES_SCHEMA

# The Old Liberals last stood in 2000, and the New Liberals first in 2016.
DATASET = """countryname,date,party,partyname,partyabbrev,rile
Arcadia,198003,901110,Green Coast,GC,0
Arcadia,202003,901110,Green Coast,GC,0
Arcadia,198003,901320,Harbour Party,HP,0
Arcadia,202003,901320,Harbour Party,HP,0
Arcadia,198003,901420,Old Liberals,OL,0
Arcadia,200003,901420,Old Liberals,OL,0
Arcadia,201603,901430,New Liberals,NL,0
Arcadia,202003,901430,New Liberals,NL,0
Borealia,202003,902110,Green Coast,GC,0
"""
FACTS_FILE, FACTS = "partyfacts/partyfacts-external-parties.csv", "dataset_key,dataset_party_id,partyfacts_id"
PARLGOV_FILE, PARLGOV = "parlgov/view_party.csv", "party_id,cmp,chess,country_name,party_name"
CABINETS_FILE, CABINETS = "parlgov/view_cabinet.csv", "cabinet_id,start_date,caretaker,party_id,cabinet_party"
TREND_FILE, TREND = "ches/1999-2019_CHES.csv", "country,year,party_id,cmp_id,party,lrgen"
WAVE_FILE, WAVE = "ches/CHES_2024.csv", "country,party_id,party,lrgen"
MEPS_FILE, MEPS = "european-parliament/meps.csv", "start,end,country,eugroup,party,term"


@pytest.fixture
def link(tmp_path):
    def link(files):
        for name, lines in {"MPDataset.csv": [DATASET], **files}.items():
            (tmp_path / name).parent.mkdir(exist_ok=True)
            (tmp_path / name).write_text("\n".join(lines), encoding="utf-8")
        dataset = read_dataset(tmp_path / "MPDataset.csv")
        parties = dataset.unique("party").select(PARTIES_SCHEMA.names())
        return link_sources(tmp_path, parties, dataset.filter(pl.col("party").is_in(["901110", "902110"])))

    return link


def linked(links, source):
    return links.party_links.filter(source=source).drop("source").rows()


def test_every_source_is_optional(link):
    empty = link({})
    assert list(empty.absent) == ["ches", "parlgov", "parliament", "partyfacts"]
    assert empty.coverage.row(0) == ("ches", 2, 0, 3, 0)
    full = link(
        {
            TREND_FILE: [TREND, "1,2019,101,901110,GC,2"],
            PARLGOV_FILE: [PARLGOV, "1,901110,,,"],
            CABINETS_FILE: [CABINETS, "1,2016-05-01,0,1,1"],
        }
    )
    assert full.coverage.row(0) == ("ches", 2, 1, 3, 2)
    for name in ("party_links", "coalitions", "experts"):
        assert getattr(empty, name).is_empty() and not getattr(full, name).is_empty()
        assert getattr(empty, name).schema == getattr(full, name).schema


def test_party_facts_overrules_a_stale_parlgov_id_and_names_come_last(link):
    links = link(
        {
            FACTS_FILE: [FACTS, "manifesto,901110,7", "parlgov,1,7"],
            PARLGOV_FILE: [PARLGOV, "1,901320,,Arcadia,A", "2,901420,,Arcadia,B", "3,,,Borealia,GREEN COAST"],
        }
    )
    assert linked(links, "parlgov") == [
        ("901110", "1", "partyfacts"),
        ("901420", "2", "cmp_id"),
        ("902110", "3", "name"),
    ]


def test_a_catch_all_party_facts_id_links_nobody(link):
    rows = ["901110,7,1980,2020", "901320,7,1980,2020", "901420,8,1980,2000", "901430,8,2016,2020"]
    links = link({FACTS_FILE: [f"{FACTS},year_first,year_last", *(f"manifesto,{row}" for row in rows)]})
    assert linked(links, "partyfacts") == [("901420", "8", "cmp_id"), ("901430", "8", "cmp_id")]


def test_cabinets_hold_governing_parties_of_their_time(link):
    cabinets = ["1,1990-05-01,0,1,1", "1,1990-05-01,0,2,1", "2,2016-03-10,1,1,1", "3,2016-05-01,0,1,0"]
    links = link(
        {
            PARLGOV_FILE: [PARLGOV, "1,901110,,,", "2,901420,104,,"],
            TREND_FILE: [TREND, "1,2019,104,901430,NL,6"],
            CABINETS_FILE: [CABINETS, *cabinets, "3,2016-05-01,0,2,1"],
            "coalitions.csv": ["coalition,party,country,start_date", "Pact,HP,Arcadia,2024-01-01"],
        }
    )
    assert links.coalitions.rows() == [
        ("Arcadia: Pact", "national", date(2024, 1, 1), "901320"),
        ("ParlGov cabinet 1", "national", date(1990, 5, 1), "901110"),
        ("ParlGov cabinet 1", "national", date(1990, 5, 1), "901420"),
        ("ParlGov cabinet 3", "national", date(2016, 5, 1), "901430"),
    ]


def test_the_2024_wave_is_linked_through_the_trend_file_and_party_facts(link):
    links = link(
        {
            FACTS_FILE: [FACTS, "manifesto,901320,7"],
            "partyfacts/ches.csv": ["party_id,partyfacts_id", "102,7"],
            TREND_FILE: [TREND, "1,2019,101,901110,Greens,2"],
            WAVE_FILE: [f"{WAVE},galtan", "arc,101,Coast,2.5,1", "arc,102,Port,4,", "arc,103,Other,9,9"],
        }
    )
    assert links.experts.rows() == [
        ("901110", 2019, 101, 2.0, None, None, None),
        ("901110", 2024, 101, 2.5, None, 1.0, None),
        ("901320", 2024, 102, 4.0, None, None, None),
    ]


def test_a_dead_partys_id_gives_its_scores_to_the_successor(link):
    links = link({TREND_FILE: [TREND, "1,1999,104,901420,OL,6", "1,2019,104,901420,NL,7"]})
    assert links.experts["party", "wave", "lrgen"].rows() == [("901420", 1999, 6), ("901430", 2019, 7)]


def test_an_id_reassigned_in_2024_is_not_followed(link):
    links = link({TREND_FILE: [TREND, "1,2019,311,901110,GC,2"], WAVE_FILE: [WAVE, "arc,311,BSW,5"]})
    assert links.experts["wave"].to_list() == [2019]


def test_an_alliance_of_separately_rated_parties_gets_no_score(link):
    assert link({TREND_FILE: [TREND, "1,2019,101,901110,A,2", "1,2019,102,901110,B,4"]}).experts.is_empty()


def test_european_membership_is_never_dated_too_early(link):
    rows = [
        "1999-07-20,2014-06-30,Arcadia,PSE,Harbour Party,7",
        "1999-07-20,2019-07-01,Arcadia,S&D,HARBOUR PARTY - For the Docks,8",
        "2009-07-14,2014-06-30,Arcadia,GUE/NGL,Green Coast,7",
        "2009-07-14,2017-02-01,Arcadia,Verts/ALE,Green Coast,8",
        "2014-07-01,2019-07-01,Arcadia,Verts/ALE,Green Coast,8",
        "2014-07-01,2019-07-01,Arcadia,GUE/NGL,Green Coast,8",
        "2019-07-02,,Borealia,Verts/ALE,Green Coast,9",
        "2020-02-01,,Arcadia,Verts/ALE,Green Coast,9",
    ]
    assert link({MEPS_FILE: [MEPS, *rows]}).coalitions.drop("arena").rows() == [
        ("EP7 Left", date(2014, 6, 30), "901110"),
        ("EP7 Socialists", date(2014, 6, 30), "901320"),
        ("EP8 Greens", date(2017, 2, 1), "901110"),
        ("EP8 Socialists", date(2014, 7, 1), "901320"),
        ("EP9 Greens", date(2020, 2, 1), "901110"),
        ("EP9 Greens", date(2020, 2, 1), "902110"),
    ]


@pytest.mark.parametrize("groups", [["NA"], ["NA", "NA", "ECR"], ["ECR", "PPE"]])
def test_non_attached_and_evenly_split_parties_have_no_group(link, groups):
    rows = [f"2014-07-01,2019-07-01,Arcadia,{group},Harbour Party,8" for group in groups]
    assert link({MEPS_FILE: [MEPS, *rows]}).coalitions.is_empty()


def test_the_roll_is_linked_by_party_facts_and_overrules_meps(link, tmp_path):
    (tmp_path / "european-parliament").mkdir()
    with xlsxwriter.Workbook(tmp_path / "european-parliament/mep_info.xlsx") as workbook:
        for name in ("EP4", "EP5"):
            sheet = workbook.add_worksheet(name)
            for number, row in enumerate([("National Party", "EP Group"), (1001, "S"), (1002, "N")]):
                sheet.write_row(number, 0, row)
    links = link(
        {
            FACTS_FILE: [FACTS, "manifesto,901320,7", "hix,1001,7", "manifesto,901110,8", "hix,1002,8"],
            MEPS_FILE: [MEPS, *["1999-07-20,2004-07-19,Arcadia,PPE,Harbour Party,5"] * 2],
        }
    )
    assert links.coalitions.drop("arena").rows() == [
        ("EP4 Socialists", date(1999, 7, 20), "901320"),
        ("EP5 Socialists", date(1999, 7, 20), "901320"),
    ]


@pytest.mark.parametrize(
    ("name", "lines", "message"),
    [
        (TREND_FILE, [TREND, "1,2019,101,901110,GC,25"], "line 2: lrgen 25.0 is outside"),
        (TREND_FILE, [TREND, *["1,2019,101,901110,GC,2"] * 2], "line 3: party_id 101 has a second row"),
        ("ches/latest.csv", [WAVE, "arc,101,GC,2"], "must give the wave"),
        (CABINETS_FILE, [CABINETS, "1,spring,0,1,1"], "line 2: start_date 'spring'"),
        (FACTS_FILE, ["<html>Not found</html>"], "no column named 'dataset_key'"),
        (MEPS_FILE, [""], "is empty"),
        ("european-parliament/mep_info.csv", ["a"], "no sheet named EP1"),
    ],
)
def test_a_malformed_source_is_named(link, name, lines, message):
    with pytest.raises(HustingsError, match=f"{name}.*{message}"):
        link({name: lines})


def test_a_party_first_seen_in_a_later_text_gets_no_cabinets_of_a_dead_namesake(link, tmp_path):
    link({PARLGOV_FILE: [PARLGOV, "1,,,Arcadia,Dawn"], CABINETS_FILE: [CABINETS, "10,1936-06-04,0,1,1"]})
    dataset = read_dataset(tmp_path / "MPDataset.csv")
    later = dataset.head(1).with_columns(
        party=pl.lit("Arcadia: Dawn"), party_id_cmp=None, party_name=pl.lit("Dawn"), election_date=date(2026, 9, 13)
    )
    parties = pl.concat([dataset, later.cast(dataset.schema)]).unique("party").select(PARTIES_SCHEMA.names())
    assert len(link_sources(tmp_path, parties, dataset).coalitions) == 1
    assert link_sources(tmp_path, parties, dataset, later.cast(dataset.schema)).coalitions.is_empty()
