import errno
from pathlib import Path

import pytest

from hustings.errors import HustingsError
from hustings.fetching.folder import open_folder
from hustings.fetching.outcome import Tally
from hustings.sources.dictionaries import find_vector_files

VEC = "vectors/wiki.de.vec"
CABINETS = "parlgov/view_cabinet.csv"


def vectors(value="0.5"):
    return ("300 2\n" + "".join(f"w{number} {value} {value} \n" for number in range(300))).encode()


def test_vectors_resume_where_they_broke_off_and_are_fetched_once(server, data, get):
    server.files[VEC] = whole = vectors()
    server.fail(VEC, "cut", times=2)
    with pytest.raises(HustingsError, match=r"wiki\.de\.vec.*cut short"):
        get(vectors=["de"], tries=1)
    assert not (data / VEC).exists()
    assert get(vectors=["de"]).added == (VEC,)
    assert not get(vectors=["de"]).anything_new
    assert (data / VEC).read_bytes() == whole
    half = len(whole) // 2
    ranges = [None, f"bytes={half}-", f"bytes={half + (len(whole) - half) // 2}-"]
    assert [request.headers.get("Range") for request in server.requests] == ranges
    assert find_vector_files(data)["language"].to_list() == ["de"]


def test_parts_of_two_releases_are_never_joined(server, data, get):
    server.files[VEC] = vectors()
    server.fail(VEC, "cut", times=1)
    with pytest.raises(HustingsError):
        get(vectors=["de"], tries=1)
    server.files[VEC] = vectors("0.7")
    get(vectors=["de"])
    assert (data / VEC).read_bytes() == vectors("0.7")


@pytest.mark.parametrize(
    ("fault", "limit", "cause"),
    [("short", 1, "promises 300"), ("garbage", 1, "no fastText"), (None, 1e-6, "over the limit of 1,000 bytes")],
)
def test_bad_vectors_are_refused_and_the_next_fetch_starts_afresh(server, data, get, fault, limit, cause):
    server.files[VEC] = vectors()
    server.fail(VEC, fault, times=1)
    with pytest.raises(HustingsError, match=cause):
        get(vectors=["de"], max_vectors_gb=limit)
    assert not (data / VEC).exists()
    assert get(vectors=["de"]).added == (VEC,)


@pytest.mark.parametrize(
    ("spoil", "cause"),
    [
        (lambda _: b"<html>Log in</html>", "web page"),
        (lambda _: b"", "is empty"),
        (lambda good: good.splitlines(keepends=True)[0], "no rows"),
        (lambda good: good[: good.rindex(b",")], "cut short"),
        (lambda good: b"".join(good.splitlines(keepends=True)[:6]), "under half"),
    ],
)
def test_a_corrupt_table_replaces_nothing_and_stops_no_other_source(server, data, get, spoil, cause):
    get(sources=["parlgov"])
    good = server.files[CABINETS]
    server.fail(CABINETS, spoil(good))
    with pytest.raises(HustingsError, match=f"{CABINETS}: the delivery is corrupt.*{cause}"):
        get(sources=["parlgov", "partyfacts"])
    assert (data / CABINETS).read_bytes() == good
    assert (data / "partyfacts/ches.csv").exists()


def test_a_revised_table_is_updated(server, data, get):
    get(sources=["parlgov"])
    server.files[CABINETS] += server.files[CABINETS].splitlines(keepends=True)[-1]
    assert get(sources=["parlgov"]).changed == (CABINETS,)
    assert (data / CABINETS).read_bytes() == server.files[CABINETS]


def test_a_file_that_has_moved_is_to_be_downloaded_by_hand(server, get):
    del server.files[CABINETS]
    fetched = get(sources=["parlgov"])
    assert "HTTP 404" in dict(fetched.missing)[CABINETS]
    assert fetched.by_hand[0].startswith(CABINETS)


def test_no_download_competes_with_the_users_own_copy(server, data, get):
    own = ("dictionaries/en-de.0-5000.txt", "dictionaries/wiki.de.vec", "ParlGov/view_cabinet.xlsx")
    for name in own:
        (data / name).parent.mkdir(parents=True, exist_ok=True)
        (data / name).write_text("mine")
    fetched = get(sources=["parlgov"], dictionaries=["de"], vectors=["de"])
    assert set(fetched.kept) == set(own)
    assert [request.name for request in server.requests] == ["parlgov/view_party.csv", "dictionaries/en-de.test.txt"]


def test_a_data_folder_on_a_disk_of_its_own(server, data, get, contents, monkeypatch):
    replace = Path.replace

    def within_one_disk(source, target):
        if source.is_relative_to(data) != target.is_relative_to(data):
            raise OSError(errno.EXDEV, "Invalid cross-device link")
        return replace(source, target)

    monkeypatch.setattr(Path, "replace", within_one_disk)
    fetched = get(sources=["parlgov"])
    assert set(contents(data)) == {*fetched.added, "fetched.json"}
    assert contents(data)[CABINETS] == server.files[CABINETS]


def test_a_full_disk_is_named(data, get, contents, monkeypatch):
    def full(_):
        raise OSError(errno.ENOSPC, "No space left on device")

    monkeypatch.setattr("os.fsync", full)
    with pytest.raises(HustingsError, match="No space left"):
        get(sources=["parlgov"])
    assert not contents(data)


def test_one_fetch_at_a_time(data, get):
    with open_folder(data, Tally()), pytest.raises(HustingsError, match="Another fetch"):
        get(sources=["parlgov"])


def test_a_damaged_ledger_is_named(data, get):
    get(sources=["parlgov"])
    (data / "fetched.json").write_text("{")
    with pytest.raises(HustingsError, match=r"fetched\.json: is damaged"):
        get(sources=["parlgov"])
