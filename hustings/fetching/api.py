"""The calls of the Manifesto Project's API."""

import re
from collections.abc import Sequence

from pydantic import BaseModel, SecretStr, ValidationError

from hustings.errors import HustingsError
from hustings.fetching.replies import Citation, CorpusVersions, DatasetVersions, Metadata, Rows, Table, Texts
from hustings.fetching.settings import LATEST
from hustings.fetching.transport import Form, PassingFault, Refused, Transport
from hustings.files.text import MAX_BYTES

KEY_VARIABLE = "MANIFESTO_API_KEY"
KEY_BLOCK = "manifesto-api-key"
KEY_HELP = (
    f"Make a key on your profile page at manifesto-project.wzb.eu, and put it in the environment variable "
    f"{KEY_VARIABLE} or in a Prefect Secret block named {KEY_BLOCK}."
)

# A version becomes part of a file's name.
_VERSION = re.compile(r"[A-Za-z0-9][A-Za-z0-9_.-]{0,39}")


class Api:
    def __init__(self, transport: Transport, address: str, key: SecretStr) -> None:
        self.address = address.rstrip("/")
        self._transport, self._key = transport, key

    def dataset_version(self, wanted: str) -> str:
        listed = self._call("list_core_versions", {}, DatasetVersions, signed=False).datasets
        # MPDSSA is the former separate dataset for South America.
        return _resolve("dataset_version", wanted, [each.id for each in listed if "MPDSSA" not in each.id])

    def corpus_version(self, wanted: str) -> str:
        listed = self._call("list_metadata_versions", {"tag": "true"}, CorpusVersions, signed=False).versions
        # Versions with no tag are still in development.
        tags = [each.tag for each in sorted(listed, key=lambda each: each.name) if each.tag]
        return _resolve("corpus_version", wanted, tags)

    def dataset(self, version: str) -> Rows:
        return self._call("get_core", {"key": version}, Table).root

    def parties(self, version: str) -> Rows:
        return self._call("get_parties", {"key": version, "list_form": "short"}, Table).root

    def dataset_citation(self, version: str) -> str:
        return self._call("get_core_citation", {"key": version}, Citation, signed=False).citation

    def corpus_citation(self, version_or_source: str) -> str:
        return self._call("get_corpus_citation", {"key": version_or_source}, Citation, signed=False).citation

    def metadata(self, keys: Sequence[str], version: str) -> Metadata:
        return self._call("metadata", {"keys[]": keys, "version": version}, Metadata)

    def texts(self, manifesto_ids: Sequence[str], version: str) -> Texts:
        return self._call("texts_and_annotations", {"keys[]": manifesto_ids, "version": version}, Texts)

    def _call[T: BaseModel](self, endpoint: str, form: Form, shape: type[T], *, signed: bool = True) -> T:
        address, key = f"{self.address}/{endpoint}", self._key if signed else None

        def attempt() -> T:
            with self._transport.reply(address, form, key) as response:
                body = b"".join(self._transport.body(address, response, MAX_BYTES))
            if key and key.get_secret_value().encode() in body:
                raise HustingsError(f"{address}: the reply repeats the key, so it is not saved.")
            try:
                return shape.model_validate_json(body)
            except ValidationError as error:
                problem = error.errors()[0]
                cause = f"{'.'.join(map(str, problem['loc']))}: {problem['msg']}".lstrip(": ")
                raise PassingFault(f"{address}: the reply is corrupt or cut short ({cause}).") from None

        try:
            return self._transport.retrying(attempt)
        except Refused as error:
            if error.status == 401:
                raise HustingsError(f"{error} The API key was not accepted. {KEY_HELP}") from None
            raise


def _resolve(setting: str, wanted: str, versions: list[str]) -> str:
    """`versions` has the newest last."""
    versions = [version for version in versions if _VERSION.fullmatch(version)]
    if wanted == LATEST and versions:
        return versions[-1]
    if wanted not in versions:
        choices = ", ".join(reversed(versions)) or "none"
        raise HustingsError(f"fetch.{setting}: there is no version {wanted}. The API lists {choices}.")
    return wanted
