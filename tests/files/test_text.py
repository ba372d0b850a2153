import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from hustings.errors import HustingsError
from hustings.files import text
from hustings.files.text import read_text


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "cp1252", "utf-16", "utf-32"])
@pytest.mark.parametrize("content", ["", "é", "Größe", "l’été à 5 €\r\n", "Più lavoro è così vicino. " * 400])
def test_usual_encodings_give_the_same_text(tmp_path, content, encoding):
    (tmp_path / "a.txt").write_bytes(content.encode(encoding))
    assert read_text(tmp_path / "a.txt") == content


@pytest.mark.parametrize(
    ("content", "encoding"),
    [
        ("Zwiększymy wydatki na służbę zdrowia.", "cp1250"),
        ("Zvýšíme důchody a snížíme daně.", "cp1250"),
        ("Ще повишим пенсиите и заплатите.", "cp1251"),
        ("Θα αυξήσουμε τις συντάξεις.", "cp1253"),
        ("Emekli maaşlarını artıracağız.", "cp1254"),
        ("Mēs palielināsim pensijas un samazināsim nodokļus ģimenēm.", "cp1257"),
        ("Quirós visita Valdelumbre.\nBarrientos ganó la elección.\nInvestigan a Quirós.\n", "mac-roman"),
        ("Wir wollen höhere Löhne für Beschäftigte und größere Züge.", "cp850"),
        ("Zwiększymy środki na służbę zdrowia i rządową pomoc świadczoną wsi.", "iso8859-2"),
        ("Мы повысим пенсии и зарплаты.", "koi8-r"),
        ("Мы повысим пенсии и зарплаты.", "cp866"),
        ("Мы повысим пенсии и зарплаты.", "iso8859-5"),
        ("Zwiększymy środki na służbę zdrowia i rządową pomoc świadczoną wsi.", "cp852"),
        ("נבנה נמל חדש ונשלם לאחיות שכר גבוה יותר.", "cp1255"),
        ("우리는 새 항구를 짓고 간호사에게 더 많은 임금을 줄 것입니다.", "cp949"),
        ("私たちは新しい港をつくり、看護師の賃金を上げます。", "cp932"),
        ("私たちは新しい港をつくり、看護師の賃金を上げます。", "euc-jp"),
    ],
)
def test_other_code_pages_are_read_as_written(tmp_path, content, encoding):
    (tmp_path / "a.txt").write_bytes(content.encode(encoding))
    assert read_text(tmp_path / "a.txt") == content


def test_one_line_in_another_encoding_does_not_garble_the_rest(tmp_path):
    (tmp_path / "a.txt").write_bytes("Más energía.\n".encode() * 200 + "Más inversión.\n".encode("cp1252"))
    with pytest.raises(HustingsError, match="line 201: is not UTF-8"):
        read_text(tmp_path / "a.txt")


def test_too_little_text_to_tell_the_code_page_is_refused(tmp_path):
    (tmp_path / "a.txt").write_bytes("file,party\nx.pdf,Česká pirátská strana".encode("cp1250"))
    with pytest.raises(HustingsError, match="ambiguous, and Č could be È"):
        read_text(tmp_path / "a.txt")


@settings(derandomize=True, deadline=None, database=None)
@given(st.text(st.characters(codec="utf-8", exclude_characters="\0\ufeff")))
def test_valid_utf8_is_never_misread(tmp_path_factory, content):
    path = tmp_path_factory.getbasetemp() / "any.txt"
    path.write_bytes(content.encode())
    assert read_text(path) == content


def test_a_declared_encoding_does_not_override_the_bytes(tmp_path):
    (tmp_path / "a.txt").write_text('charset="windows-1252" Größe', encoding="utf-8")
    assert read_text(tmp_path / "a.txt").endswith("Größe")


@pytest.mark.parametrize("content", [bytes(range(256)), b"PK\x03\x04\0\0", b"a\x81\x90\x8d\x8f\x9d\x98\x83b"])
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
