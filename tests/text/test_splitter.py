import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from hustings.saved.model import SHIPPED, load_model
from hustings.text.segment import segment
from hustings.text.splitter import Splitter, fit_splitter, join_units
from hustings.text.trees import Trees, fit_classifier

NOUNS = ["piers", "roads", "schools", "clinics", "parks", "bridges", "ferries", "docks", "homes", "mills"]
# Invented. Each is one statement, which no coder would split.
PLAIN = {
    "it": [
        "Il nostro porto ha bisogno di un molo più lungo per le navi da pesca.",
        "Ogni isola avrà un traghetto che parte al mattino e torna la sera.",
        "Se il raccolto va male, lo Stato pagherà una parte del danno.",
        "Gli infermieri che lavorano di notte meritano un salario più alto.",
    ],
    "sv": [
        "Vår hamn behöver en längre kaj för de båtar som fiskar i norr.",
        "Varje ö ska få en färja som går på morgonen och på kvällen.",
        "Om skörden slår fel ska staten stå för en del av skadan.",
        "De som arbetar på natten i vården ska ha en högre lön.",
    ],
    "pl": [
        "Nasz port potrzebuje dłuższego nabrzeża dla łodzi z północy.",
        "Na każdą wyspę będzie pływał prom od rana do wieczora.",
        "Jeśli zbiory będą słabe, państwo pokryje część strat.",
        "Pielęgniarki, które pracują w nocy, zasługują na wyższą płacę.",
    ],
}


def cut(text, language, splitter):
    return segment(text, language, splitter)["text"].to_list()


@pytest.fixture(scope="module")
def splitter():
    units = [
        unit
        for a in NOUNS
        for b in NOUNS
        for unit in (f"We will mend the {a},", f"and we will fund the {b} and farms.")
    ]
    return fit_splitter([(units, "en")], regularisation=1, fewest_units=0)


def test_the_splitter_learns_where_coders_split(splitter):
    unseen = ["We will mend the canals,", "and we will fund the docks and farms."]
    assert cut(join_units(unseen)[0], "en", splitter) == unseen


def test_what_it_learned_of_form_carries_over_to_another_language(splitter):
    unseen = ["Vi ska laga alla kajer,", "och vi ska bygga nya hem och skolor."]
    assert cut(join_units(unseen)[0], "sv", splitter) == unseen


@pytest.mark.parametrize("language", PLAIN)
def test_the_shipped_splitter_leaves_plain_sentences_whole_in_a_language_with_no_hand_made_units(language):
    assert cut(" ".join(PLAIN[language]), language, load_model(SHIPPED).splitter) == PLAIN[language]


@pytest.mark.parametrize(
    ("language", "sentence"),
    [
        ("he", "נבנה נמל חדש, ונשלם לאחיות שכר גבוה יותר בכל רחבי הארץ."),
        ("ko", "우리는 새 항구를 짓고, 간호사에게 더 많은 임금을 줄 것입니다."),
        ("ka", "ჩვენ ავაშენებთ ახალ ნავსადგურს ყველა კუნძულზე."),
        ("hy", "Մենք նոր նավահանգիստ ենք կառուցելու\u0589"),
    ],
)
def test_other_scripts_are_cut_at_their_stops(language, sentence):
    assert cut(" ".join([sentence] * 60), language, load_model(SHIPPED).splitter) == [sentence] * 60


def test_a_stored_regression_is_asked_only_about_the_languages_that_it_learned(root):
    stored = load_model(root / "tests/analysis/format-1").splitter
    eager, text = Splitter(np.ones_like(stored.weights), stored.languages), " ".join(PLAIN["it"])
    assert cut(text, "it", eager) == PLAIN["it"]
    assert len(cut(text, "en", eager)) > 10


def test_a_saved_splitter_is_the_same(splitter, tmp_path):
    splitter.save(tmp_path / "splitter")
    np.testing.assert_equal(Splitter.load(tmp_path / "splitter").arrays(), splitter.arrays())


def test_trees_as_arrays_give_scikit_learns_log_odds():
    rows = np.random.default_rng(0).integers(8, size=(3000, 5)).astype(np.float32)
    model = fit_classifier(rows[:2000], (rows[:2000, :3].sum(axis=1) % 3).astype(bool))
    np.testing.assert_allclose(Trees.of(model, offset=2).log_odds(rows), model.decision_function(rows) + 2, atol=1e-9)


@given(text=st.text(alphabet="abAB1é ,.:()\n", max_size=40), language=st.sampled_from(["en", "it"]))
def test_any_text_is_split_only_where_a_token_starts(splitter, text, language):
    assert all(text[at - 1].isspace() and not text[at].isspace() for at in splitter.boundaries(text, language, []))


@pytest.mark.parametrize("documents", [[], [(["We build,", "and we mend."] * 100, "en")]])
def test_a_splitter_with_too_little_to_learn_from_adds_no_boundary(documents):
    found = cut("We build, and we mend. We pay.", "en", fit_splitter(documents, 1))
    assert found == ["We build, and we mend.", "We pay."]


def test_the_splitter_learns_from_the_opening_of_each_manifesto_when_there_are_too_many_units():
    english, spanish = ["We mend roads,", "and we fund parks."] * 20, ["Haremos calles,", "y luego parques."] * 10
    capped = fit_splitter([(english, "en"), (spanish, "es")], 1, 0, most_units=30).weights
    assert (capped == fit_splitter([(english[:20], "en"), (spanish[:10], "es")], 1, 0).weights).all()
    assert (capped != fit_splitter([(english, "en"), (spanish, "es")], 1, 0).weights).any()
