"""PDF, Word, HTML, Markdown and plain-text files to body text in reading order."""

from hustings.documents.document import Document, losses
from hustings.documents.read import SUFFIXES, read_document

__all__ = ["SUFFIXES", "Document", "losses", "read_document"]
