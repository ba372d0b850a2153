"""Vectors kept by the hash of their text, in SQLite: a kill loses one chunk at most, and runs can share it."""

import hashlib
import sqlite3
from collections.abc import Iterable
from pathlib import Path


def text_key(text: str) -> bytes:
    return hashlib.blake2b(text.encode(), digest_size=16).digest()


class VectorCache:
    def __init__(self, path: Path) -> None:
        self._database = sqlite3.connect(path, timeout=600)
        self._database.executescript(
            "PRAGMA page_size = 16384;"
            "CREATE TABLE IF NOT EXISTS vectors (key BLOB UNIQUE, tokens INTEGER, vector BLOB);"
        )

    def close(self) -> None:
        self._database.close()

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
