import numpy as np
import polars as pl
import pytest
from scipy.stats import ortho_group

from hustings.alignment.rotation import solve_rotation
from hustings.alignment.space import average_words, shared_space
from hustings.alignment.words import read_vectors, train_vectors
from hustings.errors import HustingsError
from hustings.sources.dictionaries import find_vector_files, read_dictionaries

ENGLISH = np.random.default_rng(0).normal(size=(200, 12))
ROTATION = ortho_group.rvs(12, random_state=1)


def word(prefix, number):
    return prefix + "".join(chr(97 + int(digit)) for digit in str(number))


def write_vectors(path, prefix, vectors):
    lines = [f"{word(prefix, row)} {' '.join(map(str, vector))} " for row, vector in enumerate(vectors)]
    path.write_text("\n".join([f"{len(vectors)} {vectors.shape[1]}", *lines, ""]))


@pytest.fixture
def data(tmp_path):
    folder = tmp_path / "dictionaries"
    folder.mkdir()
    write_vectors(folder / "wiki.en.vec", "en", ENGLISH)
    write_vectors(folder / "cc.de.300.vec", "de", ENGLISH @ ROTATION.T)
    (folder / "en-de.train.txt").write_text("".join(f"{word('en', n)} {word('de', n)}\n" for n in range(150)))
    (folder / "en-de.5000-6500.txt").write_text(
        "".join(f"{word('EN', n)}\t{word('de', n)}\r\n\r\n" for n in range(150, 200))
    )
    return tmp_path


def space(data, settings):
    files = {language: data / file for language, file, _ in find_vector_files(data).rows()}
    return shared_space(
        pl.DataFrame({"language": ["de"], "text": ["dea"]}), files, read_dictionaries(data), settings.align
    )


def test_a_known_rotation_is_recovered_through_noise():
    noisy = ENGLISH @ ROTATION.T + np.random.default_rng(2).normal(0, 0.05, ENGLISH.shape)
    np.testing.assert_allclose(solve_rotation(noisy, ENGLISH), ROTATION, atol=0.02)


def test_fasttext_files_are_aligned_and_tested_on_held_out_words(data, settings):
    vocabulary, vectors, report = space(data, settings)
    german = next(one for one in report if one["language"] == "de")
    assert (german["origin"], german["train_pairs"], german["test_words"]) == ("file", 150, 50)
    assert german["precision_5_before"] < 0.2
    assert german["precision_1_after"] == 1
    units = pl.DataFrame({"language": ["de", "en", "de"], "text": ["Dea, deb unknown!", "ena enb", "ena"]})
    averages = average_words(units, vocabulary, vectors)
    np.testing.assert_allclose(averages[0], (vectors[0] + vectors[1]) / 2, atol=0.002)
    np.testing.assert_allclose(averages[0], averages[1], atol=0.002)
    assert not averages[2].any()


def test_the_folder_is_found_whatever_its_case(data, settings):
    _, _, report = space(data, settings)
    (data / "dictionaries").rename(data / "Dictionaries")
    assert space(data, settings)[2] == report


def test_a_half_downloaded_file_is_named(data, settings):
    path = data / "dictionaries/wiki.en.vec"
    path.write_text(path.read_text()[:3000])
    with pytest.raises(HustingsError, match=r"wiki\.en\.vec is not a whole"):
        space(data, settings)


def test_a_corpus_with_no_english_is_left_unaligned(settings, tmp_path):
    units = pl.DataFrame({"language": "de", "text": ["Mehr Züge für alle"] * 5})
    vocabulary, _, report = shared_space(units, {}, read_dictionaries(tmp_path), settings.align)
    assert set(vocabulary["word"]) == {"mehr", "züge", "für", "alle"}
    assert [one["aligned_by"] for one in report if one["language"] == "de"] == ["nothing"]


def test_a_vector_file_keeps_the_commoner_spelling_and_words_with_odd_spaces(tmp_path):
    (tmp_path / "a.vec").write_bytes(
        '5 2\r\nTax 1 2 \r\ntax 3 4\r\n"\u00a0\u2028 5 6\r\nnan 7 8\r\nrare 9 0\r\n'.encode()
    )
    found = read_vectors(tmp_path / "a.vec", max_words=4)
    assert found.words == ["tax", '"\u00a0\u2028', "nan"]
    assert found.vectors.tolist() == [[1, 2], [5, 6], [7, 8]]


def test_trained_vectors_are_nearest_for_words_of_one_subject(settings):
    generator = np.random.default_rng(0)
    subjects = [[word(prefix, number) for number in range(10)] for prefix in ("tax", "war", "sea")]
    texts = pl.Series([" ".join(generator.choice(subjects[row % 3], 6)) for row in range(600)])
    found = train_vectors(texts, 4, settings.align).normalised()
    nearest = (found.vectors @ found.vectors.T - 2 * np.eye(30)).argmax(axis=1)
    assert [found.words[row][:3] for row in nearest] == [one[:3] for one in found.words]


@pytest.mark.parametrize("texts", [[], ["12"], ["tax"] * 5, ["tax cut"] * 5])
def test_a_language_with_hardly_any_text_gets_finite_vectors(texts, settings):
    vectors = train_vectors(pl.Series(texts, dtype=pl.String), 8, settings.align).normalised().vectors
    assert vectors.shape[1] == 8
    assert np.isfinite(vectors).all()
