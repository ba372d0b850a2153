import pytest
from hypothesis import given
from hypothesis import strategies as st
from tokenizers import Tokenizer

from hustings.errors import HustingsError
from hustings.headlines.inputs import parse_targets
from hustings.headlines.mentions import Finder, labelled_pair, plain
from hustings.headlines.views import IDS, ROLES, TARGET, TYPES, examples, show

STAND_INS = ("Juan", "Pedro")


def named(pair, spans):
    return [pair.text[start:end] for start, end in spans]


@given(st.text())
def test_folding_keeps_offsets(text):
    assert len(plain(text)) == len(text)


@pytest.mark.parametrize("written", ["Quirós", "QUIROS", "quiros", "Quiro\u0301s", "«Quirós»"])
def test_case_and_accents_are_ignored(written):
    (pair,) = Finder({"Quirós": []}).pairs(f"Vuelve {written}, dice el diario").values()
    assert plain(*named(pair, pair.target)) == "quiros"


@pytest.mark.parametrize(
    ("target", "headline"),
    [
        ("港田", "港田首相が増税を表明"),
        ("김바다", "김바다가 정부를 비판했다"),
        ("สมชาย", "นายสมชายชนะการเลือกตั้ง"),
        ("Ruiz", "⚡\ufe0fRuiz gana"),
        ("Kılıçlı", "KILIÇLI SEÇİMİ KAYBETTİ"),
        ("Demirli", "BAKAN DEMİRLİ KONUŞTU"),
        ("ΦΑΡΟΣ", "Ο Φάρος κερδίζει"),
        ("Połomka", "Polomka wins the debate"),
        ("+Mare", "Il mare sale, e +Mare protesta"),
    ],
)
def test_a_name_is_found_once_in_other_scripts_and_spellings(target, headline):
    (pair,) = Finder({target: []}).pairs(headline).values()
    assert list(map(plain, named(pair, pair.target))) == [plain(target)]


def test_only_whole_words_match_and_the_longest_name_wins():
    finder = Finder(parse_targets(["Ruiz=T. Ruiz, el alcalde", "Ana Ruiz"]))
    pairs = finder.pairs("Ana Ruiz reta al ruizismo, y el alcalde calla: Ruiz duda")
    assert list(pairs) == ["Ana Ruiz", "Ruiz"]
    assert named(pairs["Ruiz"], pairs["Ruiz"].target) == ["el alcalde", "Ruiz"]
    assert named(pairs["Ruiz"], pairs["Ruiz"].others) == ["Ana Ruiz"]


@pytest.mark.parametrize(
    ("written", "cause"),
    [
        (["A=Ruiz", "B=RUÍZ"], "names both A and B"),
        (["=Ruiz"], "has no name"),
        (["?!"], "no letters"),
        ([], "at least"),
    ],
)
def test_unusable_targets_are_refused(written, cause):
    with pytest.raises(HustingsError, match=cause):
        Finder(parse_targets(written))


def test_a_labelled_target_may_carry_stray_marks_or_sit_inside_a_word():
    pair = labelled_pair("#VotaSoler, pide Ruiz", "Soler” ", ["Ruiz"])
    assert (named(pair, pair.target), named(pair, pair.others)) == (["Soler"], ["Ruiz"])
    assert labelled_pair("Gana Ruiz", "Soler", []) is None


def test_the_four_views():
    pair = labelled_pair("Ruiz ataca a Soler", "Soler", ["Ruiz"])
    assert show(pair, "unaware", STAND_INS) == ("Ruiz ataca a Soler", [])
    assert show(pair, "aware", STAND_INS) == (("Ruiz ataca a Soler", "Soler"), [(0, 5)])
    assert show(pair, "marked", STAND_INS) == ("Ruiz ataca a [Soler]", [(13, 20)])
    assert show(pair, "masked", STAND_INS) == ("Pedro ataca a Juan", [(14, 18)])


@pytest.fixture(scope="module")
def tokenizer(tiny_encoder):
    return Tokenizer.from_file(str(tiny_encoder / "tokenizer.json"))


def target_letters(example, tokenizer):
    return "".join(tokenizer.id_to_token(token).strip("#") for token in example[IDS, example[ROLES] == TARGET])


@given(before=st.integers(0, 60), after=st.integers(0, 60))
def test_a_long_headline_is_cut_around_its_target(tiny, tokenizer, before, after):
    pair = labelled_pair(f"{'ab ' * before}Soler{' cd' * after}", "Soler", [])
    (example,) = examples([pair], "masked", tiny.model_copy(update={"max_tokens": 16}), tokenizer)
    assert example.shape[1] == min(16, 6 + 2 * (before + after))
    assert target_letters(example, tokenizer) == "juan"
    assert [tokenizer.id_to_token(token) for token in example[IDS, [0, -1]]] == ["[CLS]", "[SEP]"]


def test_the_papers_aware_input_has_the_target_as_a_second_segment(tiny, tokenizer):
    (example,) = examples([labelled_pair("Ana y Bo", "Bo", [])], "aware", tiny, tokenizer)
    assert example[TYPES].tolist() == [0] * 8 + [1] * 3
    assert (example[ROLES] == TARGET).nonzero()[0].tolist() == [8, 9]


def test_vowel_signs_belong_to_their_word():
    finder = Finder({"शाह": [], "सोनी": []})
    assert not finder.pairs("शाहीन गांव में बारिश")
    (pair,) = finder.pairs("सोनी की जीत").values()
    assert named(pair, pair.target) == ["सोनी"]
