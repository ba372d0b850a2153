"""How large a document may be. The longest manifestos have about 600 pages and 1.5 million characters."""

from pathlib import Path

from hustings.errors import HustingsError

# PDF and Word files are mostly pictures, which are never loaded.
MAX_FILE_BYTES = 500_000_000
MAX_MARKUP_BYTES = 20_000_000
MAX_UNZIPPED_BYTES = 50_000_000
MAX_PAGES = 2_000
MAX_PDF_CHARACTERS = 10_000_000


def check_size(path: Path, size: int, limit: int, measured: str = "") -> None:
    """Raise HustingsError if `size` bytes are over `limit`."""
    if size > limit:
        raise HustingsError(
            f"{path}: is over the limit of {limit / 1_000_000:g} MB{measured}. Split it into smaller files."
        )
