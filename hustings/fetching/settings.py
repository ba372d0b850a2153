"""What to download, and from where. Values and their meaning stand in params.yaml alone."""

from datetime import date
from typing import Annotated, Literal, Self

from pydantic import Field, NonNegativeFloat, PositiveFloat, PositiveInt, model_validator

from hustings.settings import Record

LATEST = "latest"
ALL_COUNTRIES = "all"

Source = Literal["parlgov", "partyfacts", "ches"]
# With no user name or password, since addresses appear in messages and in git.
Address = Annotated[str, Field(pattern=r"^https?://[^/@\s]+(/\S*)?$")]
LanguageAddress = Annotated[str, Field(pattern=r"^https?://[^/@\s]+/\S*\{language\}\S*$")]
LanguageCode = Annotated[str, Field(pattern=r"^[a-z]{2,3}$")]
ManifestoKey = Annotated[str, Field(pattern=r"^[1-9][0-9]{3,6}_[0-9]{6}$")]


class Addresses(Record):
    manifesto_project: Address
    parlgov_cabinets: Address
    parlgov_parties: Address
    partyfacts_parties: Address
    partyfacts_ches: Address
    ches: list[Address]
    dictionary_train: LanguageAddress
    dictionary_test: LanguageAddress
    vectors: LanguageAddress


class FetchSettings(Record):
    countries: list[str]
    languages: list[str]
    since: date | None
    until: date | None
    also: list[ManifestoKey]
    skip: list[ManifestoKey]
    dataset_version: str
    corpus_version: str
    trust_checksums: bool
    sources: list[Source]
    dictionaries: list[LanguageCode]
    vectors: list[LanguageCode]
    timeout_seconds: PositiveFloat
    tries: PositiveInt
    backoff_seconds: NonNegativeFloat
    max_vectors_gb: PositiveFloat
    addresses: Addresses

    @property
    def needs_key(self) -> bool:
        """Whether any manifesto is selected."""
        return bool(self.countries or self.also)

    @property
    def configured(self) -> bool:
        """Whether anything at all is selected."""
        return self.needs_key or bool(self.sources or self.dictionaries or self.vectors)

    @model_validator(mode="after")
    def _in_order(self) -> Self:
        if self.since and self.until and self.until < self.since:
            raise ValueError("until comes before since")
        return self
