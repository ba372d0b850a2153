"""The data folder, which gains whole, checked files and loses none of the user's."""

import errno
import hashlib
import os
import shutil
from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager, suppress
from pathlib import Path

from filelock import FileLock, Timeout
from pydantic import TypeAdapter, ValidationError

from hustings.errors import HustingsError
from hustings.fetching.outcome import Tally
from hustings.files.cache import cache_folder
from hustings.files.hashes import file_sha256
from hustings.sources.ledger import LEDGER, Entry, read_ledger
from hustings.sources.origin import is_invented

IGNORE_ALL = b"# Licensed data stays out of git.\n*\n"
Check = Callable[[Path], object]

_JOURNAL_LINE = TypeAdapter(tuple[str, Entry])
_LANDING = ".fetch-landing"


class CorruptDelivery(HustingsError):
    """What arrived is not what was asked for."""


def refuse_sample(data: Path) -> None:
    data = data.resolve()
    if sample := next(filter(is_invented, (data, *data.parents)), None):
        raise HustingsError(f"{sample} is the invented sample, which takes no downloads. Name a folder with --data.")


@contextmanager
def open_folder(data: Path, tally: Tally) -> Iterator[DataFolder]:
    refuse_sample(data)
    data = data.resolve()
    data.mkdir(parents=True, exist_ok=True)
    staging = _staging(data)
    staging.mkdir(parents=True, exist_ok=True)
    try:
        # Two workspaces may share a data folder, so the workspace's lock is not enough.
        held = FileLock(staging / "lock").acquire(timeout=0)
    except Timeout:
        raise HustingsError(f"Another fetch is writing to {data}. Try again when it has finished.") from None
    with held:
        (staging / ".gitignore").write_bytes(IGNORE_ALL)
        folder = DataFolder(data, staging, tally)
        try:
            yield folder
        finally:
            folder.save()


class DataFolder:
    """Files are drafted in `staging`, entered in a journal there, and renamed into place.

    After a kill, the journal tells our files from the user's.
    """

    def __init__(self, root: Path, staging: Path, tally: Tally) -> None:
        self.root, self.staging, self.tally = root, staging, tally
        self.ledger = read_ledger(root)
        self._saved = self.ledger.model_copy(deep=True)
        self._journal = staging / "journal.jsonl"
        (root / _LANDING).unlink(missing_ok=True)
        for line in self._journal.read_bytes().splitlines() if self._journal.exists() else []:
            # A kill may have cut the last line, or come between the line and the renaming.
            with suppress(ValidationError, FileNotFoundError):
                name, entry = _JOURNAL_LINE.validate_json(line)
                if file_sha256(root / name) == entry.sha256:
                    self.ledger.files[name] = entry
        self.save()

    def name(self, path: Path) -> str:
        return path.relative_to(self.root).as_posix()

    def wants(self, path: Path, stamp: str = "", rivals: Iterable[Path] = ()) -> bool:
        """Whether to ask for this file: not if it has this stamp, or if the user has their own, as one of `rivals`."""
        entry = self.ledger.files.get(self.name(path))
        if stamp and entry and entry.stamp == stamp and path.exists():
            return False
        theirs = [other for other in dict.fromkeys((path, *rivals)) if self._is_users(other)]
        self.tally.kept.update(map(self.name, theirs))
        return not theirs

    def write(self, path: Path, content: bytes, stamp: str = "", check: Check | None = None) -> None:
        draft = self.staging / f"draft{path.suffix}"
        draft.write_bytes(content)
        self.accept(path, draft, stamp, check)

    def accept(self, path: Path, draft: Path, stamp: str = "", check: Check | None = None) -> None:
        """Move `draft` to `path`, unless that changes nothing or the file there is the user's.

        Raises CorruptDelivery if `check` raises HustingsError.
        """
        name, entry = self.name(path), Entry(sha256=file_sha256(draft), stamp=stamp)
        try:
            if path.is_file() and file_sha256(path) == entry.sha256:
                self._enter(name, entry)
            elif self._is_users(path):
                self.tally.kept.add(name)
            else:
                if check:
                    self._inspect(path, draft, check)
                listed = self.tally.changed if path.exists() else self.tally.added
                self._enter(name, entry, lambda: self._place(draft, path))
                listed.append(name)
        except CorruptDelivery:
            draft.unlink()
            raise
        draft.unlink(missing_ok=True)

    def retire(self, path: Path) -> None:
        """Delete a superseded file, unless it is the user's."""
        if not self._is_users(path):
            path.unlink()
            del self.ledger.files[self.name(path)]
            self.tally.removed.append(self.name(path))

    def save(self) -> None:
        if self.ledger != self._saved:
            self.ledger.files = dict(sorted(self.ledger.files.items()))
            draft = self.staging / LEDGER
            draft.write_text(self.ledger.model_dump_json(indent=2) + "\n", encoding="utf-8")
            self._place(draft, self.root / LEDGER)
            self._saved = self.ledger.model_copy(deep=True)
        self._journal.unlink(missing_ok=True)

    def _is_users(self, path: Path) -> bool:
        entry = self.ledger.files.get(self.name(path))
        return os.path.lexists(path) and not (entry and path.is_file() and file_sha256(path) == entry.sha256)

    def _inspect(self, path: Path, draft: Path, check: Check) -> None:
        try:
            check(draft)
            # A file that is cut between two rows still reads well.
            if path.exists() and draft.stat().st_size < path.stat().st_size / 2:
                raise HustingsError("is under half the size of the file that it replaces. Delete that to accept it.")
        except HustingsError as error:
            cause = str(error).removeprefix(str(draft)).lstrip(":, ")
            raise CorruptDelivery(f"{self.name(path)}: the delivery is corrupt and was not saved: {cause}") from None

    def _enter(self, name: str, entry: Entry, place: Callable[[], None] = lambda: None) -> None:
        with self._journal.open("ab") as journal:
            journal.write(_JOURNAL_LINE.dump_json((name, entry)) + b"\n")
        place()
        self.ledger.files[name] = entry

    def _place(self, draft: Path, path: Path) -> None:
        path.parent.mkdir(parents=True, exist_ok=True)
        with draft.open("rb") as file:
            os.fsync(file.fileno())
        try:
            draft.replace(path)
        except OSError as error:
            if error.errno != errno.EXDEV:
                raise
            # The data folder is a disk of its own, and only a renaming within one disk is atomic.
            try:
                shutil.copyfile(draft, self.root / _LANDING).replace(path)
            finally:
                (self.root / _LANDING).unlink(missing_ok=True)


def digest(*parts: object) -> str:
    """A short name for some values, safe as a file's name."""
    return hashlib.sha256(repr(parts).encode()).hexdigest()[:20]


def _staging(data: Path) -> Path:
    """Outside the data folder, all of which DVC hashes, and if possible on the same disk."""
    if os.access(data.parent, os.W_OK):
        return data.with_name(f".{data.name}.fetch")
    return cache_folder() / "fetch" / digest(str(data))
