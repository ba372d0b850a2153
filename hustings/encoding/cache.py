"""Vectors kept by the hash of their text, in SQLite: a kill loses one chunk at most, and runs can share it."""

import hashlib
import sqlite3
from collections.abc import Iterable, Iterator
from contextlib import closing, contextmanager
from pathlib import Path

from hustings.errors import HustingsError


def text_key(text: str) -> bytes:
    return hashlib.blake2b(text.encode(), digest_size=16).digest()


class VectorCache:
    def __init__(self, database: sqlite3.Connection) -> None:
        self._database = database
        database.executescript(
            # 128 MB holds the index of 5 million texts.
            "PRAGMA page_size = 16384; PRAGMA cache_size = -131072;"
            "CREATE TABLE IF NOT EXISTS vectors (key BLOB UNIQUE, tokens INTEGER, vector BLOB);"
        )

    def has(self, key: bytes) -> bool:
        return self._database.execute("SELECT 1 FROM vectors WHERE key = ?", (key,)).fetchone() is not None

    def get(self, key: bytes) -> tuple[int, bytes]:
        """The text's length in tokens before any cut, and its float16 vector."""
        row: tuple[int, bytes]
        row = self._database.execute("SELECT tokens, vector FROM vectors WHERE key = ?", (key,)).fetchone()
        return row

    def add(self, rows: Iterable[tuple[bytes, int, bytes]]) -> None:
        with self._database:
            self._database.executemany("INSERT OR IGNORE INTO vectors VALUES (?, ?, ?)", rows)


@contextmanager
def open_cache(path: Path | None) -> Iterator[VectorCache]:
    """With None, the cache is in memory and lasts for the block."""
    try:
        with closing(sqlite3.connect(path or ":memory:", timeout=600)) as database:
            yield VectorCache(database)
    except sqlite3.Error as error:
        raise HustingsError(
            f"The vector cache {path} cannot be used: {error}. It is safe to delete, and HUSTINGS_CACHE moves it."
        ) from error
