"""The terms and citations that are kept beside the data, and the rule that keeps it out of git."""

from collections.abc import Iterable
from importlib.resources import files

from hustings.fetching.api import Api
from hustings.fetching.folder import IGNORE_ALL, DataFolder
from hustings.fetching.replies import Document
from hustings.sources.layout import subfolder

# Parts of the corpus whose makers are cited as well.
_CITED_SOURCES = ("CEMP", "MZES")


def save_terms(folder: DataFolder, with_manifestos: bool) -> None:
    """The project asks for its terms inside its folder. That folder ignores itself, should it be moved."""
    terms = files("hustings.fetching").joinpath("TERMS.md").read_bytes()
    for place in (folder.root, *([subfolder(folder.root, "manifesto-project")] if with_manifestos else [])):
        folder.write(place / ".gitignore", IGNORE_ALL)
        folder.write(place / "TERMS.md", terms)


def save_citations(
    api: Api, folder: DataFolder, dataset_version: str, corpus_version: str, documents: Iterable[Document]
) -> None:
    sources = sorted({document.source for document in documents if document.source in _CITED_SOURCES})
    path = subfolder(folder.root, "manifesto-project") / "CITATION.md"
    stamp = " ".join([dataset_version, corpus_version, *sources])
    if folder.wants(path, stamp):
        citations = {
            f"Main dataset {dataset_version}": api.dataset_citation(dataset_version),
            **{f"Corpus {name}": api.corpus_citation(name) for name in (corpus_version, *sources)},
        }
        sections = [f"## {title}\n\n{citation}\n" for title, citation in citations.items()]
        folder.write(path, "\n".join(["# Cite these\n", *sections]).encode(), stamp)
