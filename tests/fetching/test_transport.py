import logging
import traceback

import pytest
from pydantic import SecretStr

from hustings.errors import HustingsError
from hustings.fetching.fetch import fetch
from tests.fetching.server import KEY, SIGNED, ContractServer

ONE = "97220_200504"
CALL = "texts_and_annotations"
TEXT = f"manifesto-project/texts/{ONE}.csv"


@pytest.mark.parametrize(
    ("fault", "cause"),
    [
        (503, r"HTTP 503 \(Out of order\)"),
        ("cut", "cut short"),
        ("short", "corrupt or cut short"),
        ("garbage", "corrupt"),
        (b'{"items": [{"key": "97220_200504", "items": [{}]}]}', "text: Field required"),
    ],
)
def test_a_fault_is_tried_again_and_named_if_it_lasts(server, data, get, fault, cause):
    server.fail(CALL, fault, times=5)
    with pytest.raises(HustingsError, match=cause):
        get(also=[ONE])
    assert not (data / TEXT).exists()
    assert get(also=[ONE]).added == (TEXT,)
    assert len(server.asked()) == 6


@pytest.mark.parametrize("call", ["metadata", CALL])
def test_a_reply_that_leaves_out_an_item_is_an_error(server, get, call):
    server.fail(call, b'{"items": [], "missing_items": []}', times=1)
    with pytest.raises(HustingsError, match="incomplete"):
        get(also=[ONE])
    assert TEXT in get(also=[ONE]).added


@pytest.mark.parametrize(("fault", "cause"), [("hang", "sent nothing for 0.3 seconds"), ("drip", "too slowly")])
def test_a_slow_server_is_given_up(server, get, fault, cause):
    server.fail("list_core_versions", fault)
    server.latest.dataset_version = "MPDS" + "x" * 200
    with pytest.raises(HustingsError, match=cause):
        get(also=[ONE], timeout_seconds=0.3, tries=1)


def test_the_wait_doubles_and_a_lasting_rate_limit_counts_as_the_quota(server, get, monkeypatch):
    waits = []
    monkeypatch.setattr("time.sleep", waits.append)
    server.fail(CALL, 429)
    assert get(also=[ONE], tries=4, backoff_seconds=2).quota_reached
    assert waits == [2, 4, 8]


def test_the_key_travels_in_the_header_and_to_no_redirect_log_or_file(server, data, get, caplog, contents):
    caplog.set_level(logging.DEBUG)
    with ContractServer() as elsewhere:
        elsewhere.files["texts"] = b'{"items": [], "missing_items": ["97220_200504"]}'
        server.fail("get_core", "redirect")
        server.fail(CALL, ("redirect", f"{elsewhere.url}/files/texts"))
        fetched = get(also=[ONE], sources=["parlgov"])
    assert [item for item, _ in fetched.missing] == [ONE]
    assert len(elsewhere.requests) == 1
    for request in server.requests + elsewhere.requests:
        assert request.headers.pop("Authorization", None) == (f"Token {KEY}" if request.name in SIGNED else None)
        assert KEY not in repr(request)
    assert "HTTP Request" in caplog.text
    assert KEY not in f"{caplog.text} {fetched} {contents(data.parent)}"


@pytest.mark.parametrize(
    ("key", "fault", "cause"),
    [
        ("a-wrong-key", None, r"Token <key>\)\. The API key was not accepted"),
        ("a-broken\nkey", None, "line break"),
        (KEY, ("redirect", f"/elsewhere?api_key={KEY}"), "holds the key"),
        (KEY, f'[["party"], ["{KEY}"]]'.encode(), "repeats the key"),
        (KEY, "loop", "redirects more than 5 times"),
        (KEY, "cut", "cut short"),
    ],
)
def test_no_error_shows_the_key(server, data, key, fault, cause):
    server.fail("get_core", fault)
    with pytest.raises(HustingsError, match=cause) as caught:
        fetch(server.settings(also=[ONE]), data, SecretStr(key))
    assert key not in "".join(traceback.format_exception(caught.value))
    assert not [request for request in server.requests if key in request.target]


def test_a_missing_key_is_noticed_before_any_work(server, data):
    with pytest.raises(HustingsError, match="MANIFESTO_API_KEY"):
        fetch(server.settings(also=[ONE]), data, None)
    assert not server.requests
    assert not data.exists()


def test_other_hosts_go_through_the_proxy_and_never_get_the_key_unencrypted(server, get, monkeypatch):
    with ContractServer.with_sample() as proxy:
        for name in ("no_proxy", "NO_PROXY"):
            monkeypatch.delenv(name, raising=False)
        monkeypatch.setenv("http_proxy", proxy.url)
        get(also=[ONE])
        assert not proxy.requests
        # Our own server, taken for another machine.
        monkeypatch.setattr("hustings.fetching.transport._LOOPBACK", ())
        with pytest.raises(HustingsError, match="unencrypted"):
            get(also=["97320_200504"], sources=["parlgov"])
    assert "parlgov/view_party.csv" in [request.name for request in proxy.requests]
    assert KEY not in repr(proxy.requests)
