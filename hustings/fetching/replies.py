"""The shapes of the Manifesto Project's replies. Fields come and go, so only what we rely on is required."""

from typing import Annotated, Any

from pydantic import AliasChoices, BaseModel, BeforeValidator, ConfigDict, Field, RootModel

_NO_DOCUMENT = ("no document coded", "estimate")


def _absent_if_na(value: Any) -> Any:
    return None if value in ("NA", "") else value


Text = Annotated[str | None, BeforeValidator(_absent_if_na)]
Flag = Annotated[bool | None, BeforeValidator(_absent_if_na)]
Rows = list[list[str | int | float | bool | None]]
# Row 0 is the header.
Table = RootModel[Annotated[Rows, Field(min_length=2)]]


class _Reply(BaseModel):
    model_config = ConfigDict(coerce_numbers_to_str=True)


class _Dataset(_Reply):
    id: str


class DatasetVersions(_Reply):
    datasets: list[_Dataset]


class _Corpus(_Reply):
    name: str
    tag: Text = None


class CorpusVersions(_Reply):
    versions: list[_Corpus]


class Citation(_Reply):
    citation: str


class Document(_Reply):
    party_id: Text = None
    election_date: Text = None
    manifesto_id: Text = None
    title: Text = None
    language: Text = None
    source: Text = None
    annotations: Flag = None
    handbook: Text = None
    has_eu_code: Flag = None
    is_primary_doc: Flag = None
    may_contradict_core_dataset: Flag = None
    is_copy_of: Text = None
    md5sum_text: Text = None
    url_original: Text = None

    @property
    def key(self) -> str | None:
        """`<party>_<yyyymm>`. The text is filed under `manifesto_id`, which may differ."""
        return f"{self.party_id}_{self.election_date}" if self.party_id and self.election_date else self.manifesto_id

    @property
    def why_no_text(self) -> str | None:
        if self.manifesto_id is None or (self.title or "").lower() in _NO_DOCUMENT:
            return "the corpus has no machine-readable text of it"
        return "the corpus has only a secondary document" if self.is_primary_doc is False else None


class Metadata(_Reply):
    items: list[Document]
    missing_items: list[str] = []


class Unit(_Reply):
    text: str | None = Field(validation_alias=AliasChoices("text", "content"))
    cmp_code: str | None = Field(None, validation_alias=AliasChoices("cmp_code", "code"))
    eu_code: str | None = None


class _Text(_Reply):
    key: str
    items: list[Unit]


class Texts(_Reply):
    items: list[_Text]
    missing_items: list[str] = []
