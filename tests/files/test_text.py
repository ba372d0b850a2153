import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from hustings.errors import HustingsError
from hustings.files import text
from hustings.files.text import read_text


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "cp1252", "utf-16", "utf-32"])
@pytest.mark.parametrize("content", ["", "é", "Größe", "l’été à 5 €\r\n", "Año è così. " * 400])
def test_usual_encodings_give_the_same_text(tmp_path, content, encoding):
    (tmp_path / "a.txt").write_bytes(content.encode(encoding))
    assert read_text(tmp_path / "a.txt") == content


@settings(derandomize=True, deadline=None, database=None)
@given(st.text(st.characters(codec="utf-8", exclude_characters="\0\ufeff")))
def test_valid_utf8_is_never_misread(tmp_path_factory, content):
    path = tmp_path_factory.getbasetemp() / "any.txt"
    path.write_bytes(content.encode())
    assert read_text(path) == content


def test_a_declared_encoding_does_not_override_the_bytes(tmp_path):
    (tmp_path / "a.txt").write_text('charset="windows-1252" Größe', encoding="utf-8")
    assert read_text(tmp_path / "a.txt").endswith("Größe")


@pytest.mark.parametrize("content", [bytes(range(256)), b"PK\x03\x04\0\0"])
def test_binary_is_refused(tmp_path, content):
    (tmp_path / "a.txt").write_bytes(content)
    with pytest.raises(HustingsError, match=r"a\.txt: is binary"):
        read_text(tmp_path / "a.txt")


def test_missing_files_and_folders_are_refused(tmp_path):
    for path in (tmp_path, tmp_path / "gone.txt"):
        with pytest.raises(HustingsError, match="cannot be read"):
            read_text(path)


def test_size_limit(tmp_path, monkeypatch):
    monkeypatch.setattr(text, "MAX_BYTES", 3)
    (tmp_path / "a.txt").write_text("four")
    with pytest.raises(HustingsError, match="over the limit"):
        read_text(tmp_path / "a.txt")
