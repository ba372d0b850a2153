"""A local server that follows the contract of the Manifesto Project's API, serves plain files, and fails on demand.

with ContractServer.with_sample() as server:
    fetch(server.settings(countries=["all"]), data, server.key)
    server.add_manifesto("97220_202605", "We will mend the quay.")   # releases new versions
    server.fail("texts_and_annotations", "garbage")
"""

import csv
import hashlib
import json
import threading
from collections import defaultdict
from contextlib import suppress
from copy import deepcopy
from dataclasses import dataclass, field
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path
from urllib.parse import parse_qs, urlencode, urlsplit

from pydantic import SecretStr

from hustings.fetching.settings import FetchSettings

SAMPLE = Path(__file__).resolve().parents[2] / "sample"
KEY = "0123-invented-key-4567"
SIGNED = ("get_core", "get_parties", "metadata", "texts_and_annotations")
_LANGUAGES = {"97": "english", "98": "german", "99": "spanish"}


@dataclass
class Request:
    name: str
    form: dict
    headers: dict
    target: str


@dataclass
class Release:
    """A main dataset, with its header in row 0, and the corpus that came out with it."""

    dataset_version: str = "MPDS2024a"
    corpus_version: str = "2024-1"
    dataset: list = field(default_factory=list)
    metadata: dict = field(default_factory=dict)
    texts: dict = field(default_factory=dict)


class ContractServer:
    def __init__(self):
        self.key = SecretStr(KEY)
        self.releases = [Release()]
        self.files = {}
        self.requests = []
        # How many more calls with a key are answered. None is no limit.
        self.quota = None
        # Set when a "hang" has sent its half.
        self.hanging = threading.Event()
        self._faults = defaultdict(list)
        self._parked = {}
        self._closing = threading.Event()
        self._http = ThreadingHTTPServer(("127.0.0.1", 0), _Handler)
        self._http.contract = self
        self.url = f"http://127.0.0.1:{self._http.server_port}"

    @classmethod
    def with_sample(cls, sample=SAMPLE):
        server = cls()
        project = sample / "manifesto-project"
        with next(project.glob("MPDataset*.csv")).open(encoding="utf-8", newline="") as file:
            server.latest.dataset = list(csv.reader(file))
        for path in sorted((project / "texts").glob("[0-9]*_[0-9]*.*")):
            with path.open(encoding="utf-8", newline="") as file:
                server.put(path.stem, file.read() if path.suffix == ".txt" else list(csv.DictReader(file)))
        for folder in ("parlgov", "partyfacts", "ches", "dictionaries"):
            server.files |= {f"{folder}/{path.name}": path.read_bytes() for path in sorted((sample / folder).iterdir())}
        return server

    def __enter__(self):
        threading.Thread(target=self._http.serve_forever, args=(0.01,), daemon=True).start()
        return self

    def __exit__(self, *_):
        self._closing.set()
        self._http.shutdown()
        self._http.server_close()

    @property
    def latest(self):
        return self.releases[-1]

    @property
    def unlisted(self):
        """The manifestos that the main dataset lacks, which only `fetch.also` can reach."""
        party, month = (self.latest.dataset[0].index(column) for column in ("party", "date"))
        return sorted(self.latest.metadata.keys() - {f"{row[party]}_{row[month]}" for row in self.latest.dataset})

    def params(self, **changes):
        """The `fetch` section of params.yaml, with nothing selected and every address on this server."""
        files = f"{self.url}/files"
        return {
            **{name: [] for name in ("countries", "languages", "also", "skip", "sources", "dictionaries", "vectors")},
            **{"since": None, "until": None, "dataset_version": "latest", "corpus_version": "latest"},
            **{"trust_checksums": True, "timeout_seconds": 30, "tries": 3, "backoff_seconds": 0, "max_vectors_gb": 1},
            "addresses": {
                "manifesto_project": f"{self.url}/api/v1/",
                "parlgov_cabinets": f"{files}/parlgov/view_cabinet.csv",
                "parlgov_parties": f"{files}/parlgov/view_party.csv",
                "partyfacts_parties": f"{files}/partyfacts/partyfacts-external-parties.csv",
                "partyfacts_ches": f"{files}/partyfacts/ches.csv",
                "ches": [f"{files}/{name}" for name in self.files if name.startswith("ches/")],
                "dictionary_train": f"{files}/dictionaries/en-{{language}}.train.txt",
                "dictionary_test": f"{files}/dictionaries/en-{{language}}.test.txt",
                "vectors": f"{files}/vectors/wiki.{{language}}.vec",
            },
            **changes,
        }

    def settings(self, **changes):
        return FetchSettings.model_validate(self.params(**changes))

    def options(self, **changes):
        """The same, as arguments for the command line."""
        pairs = [("--set", f"fetch.{name}={json.dumps(value)}") for name, value in self.params(**changes).items()]
        return [argument for pair in pairs for argument in pair]

    def put(self, key, units, **metadata):
        """Place a text in the latest release: a string if it is uncoded, or else rows of `text` and `cmp_code`."""
        units = [{"text": units, "cmp_code": "NA", "eu_code": "NA"}] if isinstance(units, str) else units
        party, month = key.split("_")
        self.latest.metadata[key] = document = {
            **{"party_id": int(party), "election_date": int(month), "manifesto_id": key, "title": "Invented"},
            **{"language": _LANGUAGES.get(party[:2]), "source": "MARPOR", "is_primary_doc": True},
            "annotations": any(unit.get("cmp_code", unit.get("code")) not in ("NA", None) for unit in units),
            "md5sum_text": hashlib.md5(json.dumps(units).encode()).hexdigest(),
            **metadata,
        }
        self.latest.texts[document["manifesto_id"]] = units

    def release(self, dataset=True):
        """A new corpus version, and a new main dataset if `dataset`, with the content of the last."""
        release, year = deepcopy(self.latest), 2024 + len(self.releases)
        release.corpus_version = f"{year}-1"
        release.dataset_version = f"MPDS{year}a" if dataset else release.dataset_version
        self.releases.append(release)

    def add_manifesto(self, key, units, **metadata):
        """Release one more manifesto of a known party, with no published RILE; or replace a text."""
        party, month = key.split("_")
        header, *rows = self.latest.dataset
        own = [row for row in (dict(zip(header, row, strict=True)) for row in rows) if row["party"] == party]
        is_new = all(row["date"] != month for row in own)
        self.release(dataset=is_new)
        if is_new:
            row = {name: own[-1][name] for name in ("country", "countryname", "party", "partyname", "partyabbrev")}
            row |= {"date": month, "edate": f"15/{month[4:]}/{month[:4]}"}
            self.latest.dataset.append([row.get(name, "NA") for name in header])
        self.put(key, units, **metadata)

    def corrupt(self, key):
        """Release a manifesto whose reply is well formed, with a code that does not exist."""
        self.add_manifesto(key, [{"text": "Static on the line.", "cmp_code": "#?!"}] * 2)

    def fail(self, name, fault, times=10**6, after=0):
        """Spoil `times` replies of an endpoint or a file, once `after` have gone well. `heal` ends it.

        A fault is an HTTP status, bytes to send instead, or one of: "garbage"; "cut" (half, then the line drops);
        "short" (half, passed off as the whole); "hang" (half, then silence); "drip"; "redirect" (to the same reply);
        "loop"; or ("redirect", address).
        """
        self._faults[name] += [[None, after], [fault, times]]

    def heal(self):
        self._faults.clear()

    def asked(self, name="texts_and_annotations"):
        """Every key that this endpoint was asked for."""
        return [key for request in self.requests if request.name == name for key in request.form["keys[]"]]

    def _next_fault(self, name):
        for planned in self._faults[name]:
            if planned[1]:
                planned[1] -= 1
                return planned[0]
        return None

    def _answer(self, name, form, authorization):
        if name in SIGNED:
            if authorization != f"Token {KEY}":
                return 401, {"error": f"Not authorized: {authorization}"}
            if self.quota == 0:
                return 429, {"error": "Daily quota exceeded"}
            self.quota = self.quota and self.quota - 1
        if name == "list_core_versions":
            return 200, {"datasets": [{"id": id} for id in dict.fromkeys(r.dataset_version for r in self.releases)]}
        if name == "list_metadata_versions":
            tagged = [{"name": f"{r.corpus_version[:4]}0601120000", "tag": r.corpus_version} for r in self.releases]
            return 200, {"versions": [{"name": "29990101000000", "tag": None}, *reversed(tagged)]}
        (version,) = form.get("version") or form.get("key") or [None]
        release = next((r for r in self.releases if version in (r.dataset_version, r.corpus_version)), None)
        if name.endswith("_citation") and (release or version in ("CEMP", "MZES")):
            return 200, {"citation": f"An invented citation of {version}."}
        if release and name == "get_core":
            return 200, release.dataset
        if release and name == "get_parties":
            party, name = (release.dataset[0].index(column) for column in ("party", "partyname"))
            names = {row[party]: row[name] for row in release.dataset[1:]}
            return 200, [["party", "name", "name_english"], *([id, name, name] for id, name in names.items())]
        if release and name in ("metadata", "texts_and_annotations"):
            texts = {key: {"key": key, "items": units} for key, units in release.texts.items()}
            known, keys = release.metadata if name == "metadata" else texts, form["keys[]"]
            items = [known[key] for key in keys if key in known]
            return 200, {"items": items, "missing_items": [key for key in keys if key not in known]}
        return 404, {"error": "Not found"}


class _Handler(BaseHTTPRequestHandler):
    def do_GET(self):
        with suppress(ConnectionError):
            self._serve(self.server.contract)

    do_POST = do_GET

    def log_message(self, *_):
        pass

    def _serve(self, server):
        url = urlsplit(self.path)
        sent = self.rfile.read(int(self.headers.get("Content-Length", 0))).decode()
        name = url.path.removeprefix("/api/v1/").removeprefix("/files/")
        form = parse_qs(f"{url.query}&{sent}")
        server.requests.append(Request(name, form, dict(self.headers), self.path))
        fault = server._next_fault(name)
        if isinstance(fault, int):
            return self._send(fault, b'{"error": "Out of order"}')
        if isinstance(fault, tuple) or fault == "loop":
            return self._send(302, b"", {"Location": self.path if fault == "loop" else fault[1]})
        status, body, headers = self._content(server, name, form)
        if fault == "redirect":
            place = f"/parked/{len(server._parked)}"
            server._parked[place] = body
            return self._send(303, b"", {"Location": f"{server.url}{place}?{urlencode({'from': name})}"})
        spoilt = {"garbage": b"<html>Please log in</html>", "short": body[: len(body) // 2]}
        body = fault if isinstance(fault, bytes) else spoilt.get(fault, body)
        if fault not in ("cut", "hang", "drip"):
            return self._send(status, body, headers)
        self._send(status, body[: len(body) // 2], {**headers, "Content-Length": len(body)})
        if fault == "hang":
            server.hanging.set()
            server._closing.wait()
        for byte in body[len(body) // 2 :] if fault == "drip" else b"":
            server._closing.wait(0.02)
            self.wfile.write(bytes([byte]))
        return None

    def _content(self, server, name, form):
        if name in server._parked:
            return 200, server._parked[name], {}
        if name not in server.files:
            status, reply = server._answer(name, form, self.headers.get("Authorization"))
            return status, json.dumps(reply).encode(), {"Content-Type": "application/json"}
        body = server.files[name]
        headers = {"ETag": f'"{hashlib.md5(body).hexdigest()}"'}
        if "Range" not in self.headers or self.headers.get("If-Range", headers["ETag"]) != headers["ETag"]:
            return 200, body, headers
        start = int(self.headers["Range"].removeprefix("bytes=").rstrip("-"))
        if start >= len(body):
            return 416, b"", {}
        return 206, body[start:], {**headers, "Content-Range": f"bytes {start}-{len(body) - 1}/{len(body)}"}

    def _send(self, status, body, headers=()):
        self.send_response(status)
        for name, value in {"Content-Length": len(body), **dict(headers)}.items():
            self.send_header(name, str(value))
        self.end_headers()
        self.wfile.write(body)
