"""Find an encoder's files, on the Hub or in a folder, and name them by their content."""

import hashlib
import os
import re
from dataclasses import dataclass
from pathlib import Path

from hustings.errors import HustingsError
from hustings.files.hashes import file_sha256

# The kinds of encoder that have BERT's layers, which can be run one by one.
BERT_FAMILIES = ("bert", "camembert", "roberta", "xlm-roberta")
_SETTINGS_FILES = ["config.json", "tokenizer*.json", "special_tokens_map.json", "vocab.*", "merges.txt", "*.model"]
_WHOLE = ["config.json", "tokenizer.json", "tokenizer_config.json", "model.safetensors"]


@dataclass(frozen=True)
class Source:
    name: str
    """Finds the same files again from anywhere: a Hub name with its commit, or a folder's full path."""
    folder: Path
    revision: str
    """The Hub's commit, or a hash of the folder's files."""


def split_revision(model: str) -> tuple[str, str]:
    name, at, revision = model.rpartition("@")
    return (name, revision) if at and "/" not in revision else (model, "")


def pinned(model: str) -> str:
    """`model` with the revision that it has now."""
    return f"{split_revision(model)[0]}@{locate(model).revision}"


def locate(model: str) -> Source:
    """`model` is a folder or a Hub name, perhaps with `@revision`. A commit that is on disk needs no connection.

    A folder is always read as it is now, whatever revision it is given.
    """
    name, revision = split_revision(model)
    if (folder := Path(os.path.expanduser(name))).is_dir():  # noqa: PTH111  (pathlib raises on an unknown user)
        if not (folder / "config.json").is_file():
            raise HustingsError(f"The encoder folder {name} has no config.json. Write it with save_pretrained.")
        return Source(str(folder.resolve()), folder, _hash_folder(folder))
    from huggingface_hub import snapshot_download

    try:
        if not (re.fullmatch("[0-9a-f]{40}", revision) and (found := _on_disk(name, revision))):
            found = Path(
                snapshot_download(
                    name, revision=revision or None, allow_patterns=[*_SETTINGS_FILES, "model*.safetensors"]
                )
            )
            if not any(found.glob("*.safetensors")):
                snapshot_download(name, revision=found.name, allow_patterns=["pytorch_model*.bin"])
    except Exception as error:
        raise HustingsError(
            f"The encoder {name} (revision {revision or 'main'}) is no folder here and could not be downloaded from "
            f"the Hugging Face Hub: {str(error).splitlines()[0]}"
        ) from error
    return Source(f"{name}@{found.name}", found, found.name)


def _on_disk(name: str, commit: str) -> Path | None:
    from huggingface_hub import try_to_load_from_cache

    files = [try_to_load_from_cache(name, file, revision=commit) for file in _WHOLE]
    return Path(str(files[0])).parent if all(isinstance(file, str) for file in files) else None


def _hash_folder(folder: Path) -> str:
    digest = hashlib.sha256()
    for path in sorted(
        {path for pattern in [*_SETTINGS_FILES, "*.safetensors", "*.bin"] for path in folder.glob(pattern)}
    ):
        digest.update(file_sha256(path).encode())
    return digest.hexdigest()[:40]
