"""PDF files to paragraphs. A PDF says only where each glyph is drawn, so all structure is inferred from geometry."""

from hustings.documents.pdf.read import read_pdf

__all__ = ["read_pdf"]
