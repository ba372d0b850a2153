"""Write the sample's invented headlines: `python sample/source/headlines.py [FOLDER]`."""

import csv
import sys
from collections.abc import Iterable, Sequence
from datetime import date, timedelta
from pathlib import Path
from random import Random

SEED = 1
FIRST_DAY, DAYS = date(2020, 11, 9), 27
LABELLED, UNLABELLED = 48, 72
# Valdoria's candidates, with their parties.
CANDIDATES = {"Inés Barrientos": "PPC", "Ramón Quirós": "USV", "Celia Montaraz": "YE"}
# Each outlet, with the candidate that it favours.
OUTLETS = {"El Faro de Valdoria": "Inés Barrientos", "La Gaceta Solariega": "Ramón Quirós", "Diario del Puerto": None}
TOPICS = ("la vivienda", "las pensiones", "el tren del norte", "la pesca", "las escuelas rurales", "el agua")
PLACES = ("Puerto Albo", "Valdelumbre", "Sierra Chica", "Las Salinas")
# A headline, and its sentiment toward the first name and the second.
PHRASES = (
    ("{a} gana apoyos con su plan para {topic}", "POS", None),
    ("Ovación para {a} en {place}", "POS", None),
    ("{a} logra un acuerdo histórico sobre {topic}", "POS", None),
    ("{a} sube en las encuestas y llena la plaza de {place}", "POS", None),
    ("{a} visita {place} el jueves", "NEU", None),
    ("Qué dice el programa de {a} sobre {topic}", "NEU", None),
    ("La agenda de {a} en {place}", "NEU", None),
    ("{a} y {b} debatirán sobre {topic}", "NEU", "NEU"),
    ("Fracasa el plan de {a} para {topic}", "NEG", None),
    ("Abuchean a {a} en {place}", "NEG", None),
    ("Investigan a {a} por un contrato en {place}", "NEG", None),
    ("{a} se hunde en {place} y {b} toma la delantera", "NEG", "POS"),
    ("{a} deja sin respuesta a {b} en el debate sobre {topic}", "POS", "NEG"),
)


def generate(folder: Path) -> None:
    random = Random(SEED)
    seen: set[str] = set()
    labelled: list[Sequence[object]] = []
    unlabelled: list[Sequence[object]] = []
    while len(seen) < LABELLED + UNLABELLED:
        outlet, people = random.choice(list(OUTLETS)), random.sample(list(CANDIDATES), 2)
        phrase, *labels = random.choice(PHRASES)
        names = [person if random.random() < 0.4 else person.split()[-1] for person in people]
        headline = phrase.format(a=names[0], b=names[1], topic=random.choice(TOPICS), place=random.choice(PLACES))
        slanted = OUTLETS[outlet] and labels[0] == ("NEG" if people[0] == OUTLETS[outlet] else "POS")
        if headline in seen or (slanted and random.random() < 0.8):
            continue
        seen.add(headline)
        if len(seen) <= LABELLED:
            targets = zip(people, names, labels, strict=True)
            labelled += [(headline, name, CANDIDATES[person], label) for person, name, label in targets if label]
        else:
            unlabelled.append((FIRST_DAY + timedelta(random.randrange(DAYS)), outlet, headline))
    write(folder / "labelled.csv", ("headline", "target", "party", "label"), labelled)
    write(folder / "campaign.csv", ("date", "outlet", "headline"), sorted(unlabelled, key=lambda row: str(row[0])))
    write(folder / "targets.csv", ("target", "alias"), [(person, person.split()[-1]) for person in CANDIDATES])


def write(path: Path, header: Sequence[str], rows: Iterable[Sequence[object]]) -> None:
    path.parent.mkdir(parents=True, exist_ok=True)
    with path.open("w", encoding="utf-8", newline="") as file:
        csv.writer(file, lineterminator="\n").writerows([header, *rows])


if __name__ == "__main__":
    generate(Path(sys.argv[1]) if len(sys.argv) > 1 else Path(__file__).parent.parent / "headlines")
