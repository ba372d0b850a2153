"""Write the invented sample corpus: `python sample/source/generate.py [FOLDER]`."""

import csv
import math
import sys
import textwrap
from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass
from datetime import date, timedelta
from itertools import cycle, groupby
from pathlib import Path
from random import Random
from typing import Any

from ruamel.yaml import YAML

from hustings.scheme.codes import CODES, LEFT, RIGHT, SHARE_COLUMNS

SOURCE = Path(__file__).parent
SEED = 1
FIRST_TEXT_YEAR, HANDBOOK_5_YEAR, TEST_YEAR, NEW_YEAR = 2004, 2014, 2016, 2023
NEAR_REPEATS = {"99610_201602": "99610_201506"}
ONE_ROW_CSV = "98320_201711"
NO_CMP_IN_PARLGOV = 98110
HEADERS = (
    ("text", "cmp_code", "eu_code"),
    ("text", "text_en", "cmp_code", "eu_code"),
    ("content", "cmp_code", "eu_code"),
    ("text", "cmp_code"),
)
WITH_SUBCODES = ("601", "605", "607", "608")
# A manifesto takes one side of each pair, so as not to contradict itself.
OPPOSITES = (("108", "110"), ("401", "413"), ("603", "604"), ("607", "608"))
EP_TERMS = {5: 1999, 6: 2004, 7: 2009, 8: 2014, 9: 2019}
CHES_WAVES = (2006, 2010, 2014, 2019)
BULLET = "• "

Row = dict[str, Any]


@dataclass(frozen=True)
class Country:
    code: int
    name: str
    short: str
    language: str
    elections: dict[date, list[int]]


@dataclass(frozen=True)
class Party:
    country: Country
    id: int
    abbrev: str
    name: str
    stance: list[float]
    groups: list[str | None]
    english: str | None = None
    final_stance: list[float] | None = None
    founded: int = 1990

    def stance_in(self, year: int) -> list[float]:
        progress = min(max((year - 2005) / 17, 0), 1)
        return [a + (b - a) * progress for a, b in zip(self.stance, self.final_stance or self.stance, strict=True)]

    def id_in(self, dataset: str) -> int:
        """Each source numbers parties in its own way, so that a join on the wrong id finds nothing."""
        return self.id + {"manifesto": 0, "parlgov": 100_000, "ches": 200_000, "partyfacts": 300_000}[dataset]


@dataclass(frozen=True)
class Unit:
    text: str
    code: str | None = None  # None for a heading


@dataclass(frozen=True)
class Manifesto:
    party: Party
    election: date
    units: list[Unit]

    @property
    def id(self) -> str:
        return f"{self.party.id}_{self.election:%Y%m}"


def load(name: str) -> Any:
    return YAML(typ="safe").load((SOURCE / f"{name}.yaml").read_text(encoding="utf-8"))


def seeded(*key: object) -> Random:
    return Random(" ".join(map(str, (SEED, *key))))


def draw_points(stance: list[float], year: int, sections: Row, phrases: Row, rng: Random) -> set[str]:
    """The statements and pledges of one manifesto, drawn without replacement in proportion to their weights."""
    weights = {
        code: base * math.exp(sum(a * b for a, b in zip(loadings, stance, strict=True)))
        for section in sections.values()
        for code, (base, *loadings) in section.items()
    }
    for pair in OPPOSITES:
        del weights[min(pair, key=weights.__getitem__)]
    keys: dict[str, float] = {}
    for code, weight in weights.items():
        category = phrases["categories"][code]
        # The last pledge of each category is kept for the test period, which then has something new to say.
        pledges = category.get("pledges", [])[: None if year >= TEST_YEAR else -1]
        keys |= {point: rng.expovariate(weight) for point in pledges}
        keys |= {point: rng.expovariate(weight / 2) for point in category["statements"]}
    return set(sorted(keys, key=keys.__getitem__)[: rng.randint(42, 56)])


def word_pledges(pledges: list[str], code: str, phrases: Row, rng: Random) -> Iterator[Unit]:
    """Pledges as a bulleted list, or as sentences of which some share a semicolon."""
    if len(pledges) >= 3 and rng.random() < 0.15:
        # A list's lead-in belongs to the unit of its first item.
        lead_ins = [rng.choice(phrases["lead_ins"]) + "\n"] + [""] * (len(pledges) - 1)
        marks = [";"] * (len(pledges) - 1) + ["."]
        for lead_in, pledge, mark in zip(lead_ins, pledges, marks, strict=True):
            yield Unit(f"{lead_in}{BULLET}{pledge}{mark}", code)
        return
    rest = list(pledges)
    for opener in rng.sample(phrases["openers"], len(pledges)):
        if len(rest) >= 2 and rng.random() < 0.1:
            yield Unit(f"{opener} {rest.pop()};", code)
            yield Unit(f"{rng.choice(phrases['continuations'])} {rest.pop()}.", code)
        elif rest:
            ending = rng.choice(phrases["endings"]) if rng.random() < 0.15 else ""
            yield Unit(f"{opener} {rest.pop()}{ending}.", code)


def compose(party: Party, election: date, sections: Row, phrases: Row) -> Manifesto:
    rng = seeded(party.id, election)
    stance = [value + rng.uniform(-0.1, 0.1) for value in party.stance_in(election.year)]
    points = draw_points(stance, election.year, sections, phrases, rng)
    *topics, closing = sections
    units = [Unit(f"{party.name} {election.year}")]
    for section in [*rng.sample(topics, len(topics)), closing]:
        body: list[Unit] = []
        for code in rng.sample(list(sections[section]), len(sections[section])):
            category = phrases["categories"][code]
            body += [Unit(text, code) for text in category["statements"] if text in points]
            pledges = [text for text in category.get("pledges", []) if text in points]
            body += word_pledges(rng.sample(pledges, len(pledges)), code, phrases, rng)
        if body:
            units += [Unit(rng.choice(phrases["headings"][section])), *body]
    return Manifesto(party, election, units)


def compose_all(parties: list[Party], sections: Row) -> list[Manifesto]:
    manifestos: dict[str, Manifesto] = {}
    for party in parties:
        phrases = load(party.country.language)
        for election in party.country.elections:
            if election.year < party.founded:
                continue
            manifesto = compose(party, election, sections, phrases)
            if original := NEAR_REPEATS.get(manifesto.id):
                manifesto.units[1:] = manifestos[original].units[1:-2]
            manifestos[manifesto.id] = manifesto
    return list(manifestos.values())


def write_text(path: Path, text: str) -> None:
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_text(text + "\n", encoding="utf-8", newline="\n")


def write_csv(path: Path, rows: list[Row], quote_all: bool = False) -> None:
    path.parent.mkdir(parents=True, exist_ok=True)
    with path.open("w", encoding="utf-8", newline="") as file:
        writer = csv.DictWriter(
            file, list(rows[0]), lineterminator="\n", quoting=csv.QUOTE_ALL if quote_all else csv.QUOTE_MINIMAL
        )
        writer.writeheader()
        writer.writerows(rows)


def as_lines(units: list[Unit]) -> str:
    return "\n".join(unit.text for unit in units)


def as_paragraphs(units: list[Unit]) -> str:
    title, *body = units
    blocks = [title.text]
    for (_, bulleted), run in groupby(body, key=lambda unit: (unit.code is None, BULLET in unit.text)):
        blocks.append(("\n" if bulleted else " ").join(unit.text for unit in run))
    return "\n\n".join(blocks)


def as_wrapped(units: list[Unit]) -> str:
    return "\n".join(textwrap.fill(line, 72, break_on_hyphens=False) for line in as_paragraphs(units).split("\n"))


def coded_rows(manifesto: Manifesto, header: tuple[str, ...]) -> Iterator[Row]:
    """Units with their codes, spelt as files of the election's time spell them."""
    recent = manifesto.election.year >= HANDBOOK_5_YEAR
    spellings: dict[str | None, str] = {None: "NA", "000": "0"}
    if recent:
        spellings = {None: "H"} | {code: f"{code}.1" for code in WITH_SUBCODES}
    for unit in manifesto.units:
        text = unit.text.replace("\n", " ")
        translation = text if manifesto.party.country.language == "en" else "NA"
        code = spellings.get(unit.code, unit.code)
        cells = {"text": text, "content": text, "text_en": translation, "cmp_code": code, "eu_code": "NA"}
        yield {column: cells[column] for column in header}


def write_texts(folder: Path, manifestos: list[Manifesto]) -> None:
    headers, layouts = cycle(HEADERS), cycle((as_lines, as_wrapped, as_paragraphs))
    always_coded = {*NEAR_REPEATS, *NEAR_REPEATS.values()}
    for number, manifesto in enumerate(m for m in manifestos if m.election.year >= FIRST_TEXT_YEAR):
        path = folder / f"{manifesto.id}.csv"
        uncoded = manifesto.election.year >= NEW_YEAR or (number % 7 in (1, 4) and manifesto.id not in always_coded)
        if manifesto.id == ONE_ROW_CSV:
            write_csv(path, [{"text": as_paragraphs(manifesto.units), "cmp_code": "NA", "eu_code": "NA"}])
        elif uncoded:
            write_text(path.with_suffix(".txt"), next(layouts)(manifesto.units))
        else:
            write_csv(path, list(coded_rows(manifesto, next(headers))), quote_all=number % 3 == 0)
    write_text(folder / "notes.txt", "This file names no party and no election, so the pipeline skips it.")


def main_dataset_row(manifesto: Manifesto) -> Row:
    party = manifesto.party
    counts = Counter(unit.code for unit in manifesto.units if unit.code)
    total = counts.total()
    return {
        "country": party.country.code,
        "countryname": party.country.name,
        "eumember": 10,
        "edate": f"{manifesto.election:%d/%m/%Y}",
        "date": f"{manifesto.election:%Y%m}",
        "party": party.id,
        "partyname": party.english or party.name,
        "partyabbrev": party.abbrev,
        "parfam": party.id // 100 % 10 * 10,
        "manual": 5 if manifesto.election.year >= HANDBOOK_5_YEAR else 4,
        "progtype": 1,
        "total": total,
        **{column: f"{100 * counts[code] / total:.5g}" for code, column in zip(CODES, SHARE_COLUMNS, strict=True)},
        "rile": round(100 * (sum(counts[code] for code in RIGHT) - sum(counts[code] for code in LEFT)) / total, 3),
        "datasetversion": "sample",
    }


def parlgov_party(party: Party) -> Row:
    return {
        "country_name_short": party.country.short,
        "country_name": party.country.name,
        "party_name_short": party.abbrev,
        "party_name_english": party.english or party.name,
        "party_name": party.name,
        "country_id": party.country.code,
        "party_id": party.id_in("parlgov"),
    }


def cabinet_rows(parties: list[Party]) -> Iterator[Row]:
    """As in ParlGov, a cabinet has a row for every party in parliament, in office or not."""
    for country, of_country in groupby(parties, key=lambda party: party.country):
        candidates = list(of_country)
        for number, (election, members) in enumerate(country.elections.items(), 1):
            cabinet_id = country.code * 100 + number
            for party in candidates:
                if members and party.founded <= election.year:
                    yield parlgov_party(party) | {
                        "election_date": election,
                        "start_date": election + timedelta(days=30),
                        "cabinet_name": f"{country.name} {number}",
                        "caretaker": 0,
                        "cabinet_party": int(party.id in members),
                        "prime_minister": int(party.id == members[0]),
                        "election_id": cabinet_id,
                        "cabinet_id": cabinet_id,
                        "previous_cabinet_id": cabinet_id - 1 if number > 1 else None,
                    }


def write_party_facts(folder: Path, parties: list[Party]) -> None:
    links = [
        {
            "country": party.country.short,
            "dataset_key": dataset,
            "dataset_party_id": party.id_in(dataset),
            "name_short": party.abbrev,
            "name": party.name,
            "name_english": party.english or party.name,
            "year_first": party.founded,
            "year_last": 2024,
            "partyfacts_id": party.id_in("partyfacts"),
        }
        for dataset in ("manifesto", "parlgov")
        for party in parties
    ]
    ches_links = [
        {
            "countryshort": party.country.short,
            "party_id": party.id_in("ches"),
            "party": party.abbrev,
            "year_first": party.founded,
            "year_last": 2024,
            "partyfacts_id": party.id_in("partyfacts"),
        }
        for party in parties
    ]
    write_csv(folder / "partyfacts-external-parties.csv", links)
    write_csv(folder / "ches.csv", ches_links)


def mep_rows(parties: list[Party]) -> Iterator[Row]:
    for party in parties:
        for (term, year), group in zip(EP_TERMS.items(), party.groups, strict=True):
            for seat in range(2 if group else 0):
                yield {
                    "epid": party.id * 10 + seat,
                    "start": date(year, 7, 15),
                    "end": date(year + 5, 7, 14),
                    # The real file has two-letter codes, but no reader could know an invented country's.
                    "country": party.country.name,
                    "eugroup": group,
                    "party": party.name,
                    "term": term,
                }


def expert_row(party: Party, wave: int) -> Row:
    rng = seeded(party.id, wave)
    economic, social, european = (value + rng.uniform(-0.1, 0.1) for value in party.stance_in(wave))
    return {
        "party_id": party.id_in("ches"),
        "party": party.abbrev,
        "electionyear": max(election.year for election in party.country.elections if election.year <= wave),
        "eu_position": round(4 + 2.6 * european, 2),
        "lrgen": round(5 + 2.7 * economic + 1.8 * social, 2),
        "lrecon": round(5 + 4.4 * economic, 2),
        "galtan": round(5 + 4.4 * social, 2),
    }


def write_expert_scores(folder: Path, parties: list[Party]) -> None:
    trend = [
        {"country": party.country.code, "year": wave, "cmp_id": party.id} | expert_row(party, wave)
        for party in parties
        for wave in CHES_WAVES
        if party.founded <= wave
    ]
    latest = [{"country": party.country.short.lower()} | expert_row(party, 2024) for party in parties]
    write_csv(folder / "2006-2019_CHES_sample_means.csv", trend)
    write_csv(folder / "CHES_2024_sample.csv", latest)


def write_dictionaries(folder: Path) -> None:
    words = load("words")
    for language in ("de", "es"):
        pairs = [f"{english} {translations[language]}" for english, translations in words.items()]
        test = pairs[4::5]
        write_text(folder / f"en-{language}.train.txt", "\n".join(pair for pair in pairs if pair not in test))
        write_text(folder / f"en-{language}.test.txt", "\n".join(test))


def generate(folder: Path) -> None:
    world = load("world")
    parties = []
    for entry in world["countries"]:
        members = entry.pop("parties")
        parties += [Party(Country(**entry), **member) for member in members]
    manifestos = compose_all(parties, world["sections"])
    published = [main_dataset_row(manifesto) for manifesto in manifestos if manifesto.election.year < NEW_YEAR]
    parlgov = [parlgov_party(party) | {"cmp": None if party.id == NO_CMP_IN_PARLGOV else party.id} for party in parties]

    write_texts(folder / "manifesto-project/texts", manifestos)
    write_csv(folder / "manifesto-project/MPDataset_sample.csv", published)
    write_csv(folder / "parlgov/view_party.csv", parlgov)
    write_csv(folder / "parlgov/view_cabinet.csv", list(cabinet_rows(parties)))
    write_csv(folder / "european-parliament/meps.csv", list(mep_rows(parties)))
    write_party_facts(folder / "partyfacts", parties)
    write_expert_scores(folder / "ches", parties)
    write_dictionaries(folder / "dictionaries")


if __name__ == "__main__":
    generate(Path(sys.argv[1]) if len(sys.argv) > 1 else SOURCE.parent)
