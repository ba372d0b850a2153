import textwrap
import unicodedata

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from hustings.text.clean import tidy, wording
from hustings.text.segment import segment
from hustings.text.splitter import Splitter, language_hashes


def cut(text, language="en", splitter=None):
    return segment(text, language, splitter)["text"].to_list()


@pytest.mark.parametrize(
    ("language", "units"),
    [
        ("en", ["Why wait?", "Act now!", "Ferries come first;", "buses follow.", "One aim: fair fares."]),
        ("en", ["Dr. Moss and Mrs. Fell want 2.5% more, e.g. for Art. 4 schools.", "We agree."]),
        ("en", ["We trade with the U.S. Navy yards and with the U.K.", "We will go on."]),
        ("en", ['They said "never."', "We say soon (in May; or June).", "Wait and see."]),
        ("en", ["1. Mend the pier.", "2. Dredge the port."]),
        ("de", ["Im 21. Jahrhundert kostet das z. B. 3 Mio. Euro bzw. Arbeit.", "Wir zahlen bis 2030.", "Dann nicht."]),
        ("nl", ["Dat geldt bijv. voor ca. 40 dorpen, o.a. Ens.", "Wij betalen."]),
        ("es", ["¿Quién paga?", "La Sra. Vega pide 1.500 euros según el art. 12.", "¡Basta!"]),
        ("ca", ["El Sr. Puig ho diu a la pàg. 3.", "Volem trens."]),
        ("gl", ["A Dra. Souto pide máis barcos.", "Queremos portos."]),
        ("pt", ["O Eng. Rocha pede 2,5 milhões.", "Vamos pagar."]),
        ("fr", ["M. Roux dit : « Assez. »", "Pourquoi attendre ?", "Agissons ;", "votons."]),
        ("da", ["Det gælder bl.a. Fyn fra 1. Maj, jf. Aftalen.", "Vi betaler."]),
        ("sv", ["Det gäller t.ex. Gotland och bl.a. Öland.", "Vi betalar."]),
        ("fi", ["Tuki koskee esim. Lappia 1. Toukokuuta alkaen.", "Me maksamme."]),
        ("lv", ["Līdz 2030. gadam dosim 5 milj. EUR skolām.", "Mēs maksāsim."]),
        ("pl", ["Damy ok. 5 mld złotych, np. Gdyni.", "Pomożemy im.", "Zapłacimy do 2030 r.", "To pewne."]),
        ("ja", ["「港を守る。」という約束です。", "賃金を３．５倍にします．", "始めましょう！"]),
        ("cs", ["Odmítáme tzv. Zelenou dohodu, např. 3 její body.", "Zaplatíme."]),
        ("el", ["Δίνουμε 300 εκατ. € στα νησιά.", "Πληρώνουμε."]),
        ("it", ["Cambiamo il D.Lgs. 12/2001 sui porti.", "Paghiamo noi."]),
        ("hy", ["Մենք կկառուցենք նավահանգիստ:", "Մենք կվճարենք:"]),
        ("hu", ["Ez kb. 30 falut érint, pl. Bátát.", "Mi fizetünk."]),
        ("nn", ["Vi gjev 5 mill. NOK til Bømlo frå 1. Mai.", "Vi betaler."]),
    ],
)
def test_stops_end_units_except_in_abbreviations_and_numbers(language, units):
    for form in ("NFC", "NFD"):
        assert cut(unicodedata.normalize(form, " ".join(units)), language) == units


@pytest.mark.parametrize("gap", ["\n", "\r\n", "\n\n", "  "])
@pytest.mark.parametrize("bullet", ["•", "-", "\uf0b7"])
def test_a_lead_in_joins_the_first_item_only(gap, bullet):
    text = gap.join(["We will:", f"{bullet} mend the pier", f"{bullet} dredge the port; and light it."])
    shown = tidy(bullet)
    assert cut(text) == [f"We will: {shown} mend the pier", f"{shown} dredge the port;", "and light it."]


def test_lines_that_are_separate_statements_are_units():
    assert cut("Harbours\nMore ferries\nFewer tolls\n") == ["Harbours", "More ferries", "Fewer tolls"]


@pytest.mark.parametrize("width", [35, 50, 72])
def test_hard_wrapping_changes_nothing(width):
    sentences = [
        "Every island between North Sound and Cape Harrow will have a daily ferry within the next four years.",
        "We will pay for it by closing the loophole that lets cruise ships moor in our harbours for nothing.",
    ] * 3
    assert cut("Ferries\n" + textwrap.fill(" ".join(sentences), width)) == ["Ferries", *sentences]


@pytest.mark.parametrize(
    ("language", "sentence", "gap"),
    [
        ("he", "נבנה נמל חדש בכל אחד מן האיים ונשלם לאחיות שכר גבוה יותר בכל רחבי הארץ.", " "),
        ("ja", "私たちはすべての島に新しい港をつくり、夜も働く看護師の賃金をいまよりも大きく上げます。", ""),
    ],
)
def test_a_script_with_no_capitals_may_be_wrapped_or_a_list(language, sentence, gap):
    assert cut(textwrap.fill(gap.join([sentence] * 3), 30), language) == [sentence] * 3
    pledges = [sentence[:length].strip() for length in (28, 39, 33, 41)]
    assert cut("\n".join(pledges), language) == pledges


def test_only_a_text_that_is_all_capitals_is_lowered():
    assert wording("한미 FTA 재협상") == "한미 FTA 재협상"
    assert wording("İŞÇİ BİRLİĞİ") == "İşçi birliği"


def test_layout_debris_is_removed():
    raw = 'Better har\xadbours and fer-\nries,\xa0in- \nand outbound HYPERLINK "http://example.org/a.b" \\o "Tip" today'
    assert tidy(raw) == "Better harbours and ferries, in- and outbound today"
    assert tidy("Hafen-\nsowie Fährpolitik") == "Hafen- sowie Fährpolitik"
    assert wording("\uf0b7 SAFE STREETS") == "Safe streets"
    assert wording("-5% is too little") == "-5% is too little"


@given(st.text(alphabet='abAB1\u0301 .;:!?-•()\n"', max_size=80), st.booleans())
def test_offsets_cover_the_text_in_order(text, learned):
    splitter = Splitter(np.ones(2**19, np.float16), language_hashes(["en"])) if learned else None
    units = segment("We " + text, "en", splitter)
    pieces = [("We " + text)[start:end] for start, end in units["start", "end"].rows()]
    assert "".join("".join(pieces).split()) == "".join(("We " + text).split())
    assert [tidy(piece) for piece in pieces] == units["text"].to_list()
