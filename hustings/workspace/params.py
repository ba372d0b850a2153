"""Read and edit params.yaml, keeping its comments."""

import difflib
from collections.abc import Callable, Iterator, Mapping, Sequence
from datetime import date
from pathlib import Path
from typing import Any

from ruamel.yaml import YAML, YAMLError
from ruamel.yaml.representer import RoundTripRepresenter, SafeRepresenter

from hustings.errors import HustingsError
from hustings.files.write import replacing
from hustings.params import Settings, parse_settings


def load_settings(path: Path) -> Settings:
    return parse_settings(_load(path))


def set_settings(path: Path, assignments: Sequence[str], check: Callable[[Settings], None] | None = None) -> None:
    """Apply `KEY=VALUE` pairs. The file changes only if every setting is then valid, and `check` raises nothing."""
    values = _load(path)
    for assignment in assignments:
        key, equals, text = assignment.partition("=")
        *sections, name = key.strip().split(".")
        if not equals:
            raise HustingsError(f"--set takes KEY=VALUE, such as train.epochs=4, not {assignment!r}.")
        # Weights are a mapping that starts empty, so its keys need not be in the file yet.
        if key.strip() not in (keys := [known for known, _ in _items(values)]) and sections != ["calibrate", "weights"]:
            guess = "".join(f" Did you mean {near}?" for near in difflib.get_close_matches(key, keys, n=1))
            raise HustingsError(f"There is no setting {key} in params.yaml.{guess}")
        try:
            value = _yaml().load(text)
        except (YAMLError, ValueError) as error:
            raise HustingsError(
                f"The value for {key} cannot be read: {text}. Try it in quotes: '{key}=\"{text}\"'"
            ) from error
        section = values
        for part in sections:
            section = section[part]
            if not isinstance(section, dict):
                raise HustingsError(f"{key} cannot be set, since {part} is {section!r}. Set that to {{}} first.")
        section[name] = value.isoformat() if isinstance(value, date) else value
    settings = parse_settings(values)
    if assignments:
        if check:
            check(settings)
        _save(values, path)


def quote_dates(path: Path) -> None:
    """DVC fails on a date that YAML does not read as text."""
    if dates := [f"{key}={day}" for key, day in _items(_load(path)) if isinstance(day, date)]:
        set_settings(path, dates)


def add_missing_settings(path: Path, defaults: Path) -> list[str]:
    """Give settings that are new in this version their default values, and return their names."""
    values = _load(path)
    if added := list(_fill(values, _load(defaults))):
        # Its vectors took hours, and its numbers may be published.
        if "encode.merge_tokens" in added:
            values["encode"]["merge_tokens"] = False
        _save(values, path)
    return added


def _fill(values: Any, defaults: Mapping[str, Any], prefix: str = "") -> Iterator[str]:
    for name, default in defaults.items():
        if name not in values:
            values[name] = default
            yield f"{prefix}{name}"
        elif isinstance(default, Mapping) and isinstance(values[name], Mapping):
            yield from _fill(values[name], default, f"{prefix}{name}.")


def _items(values: Mapping[str, Any], prefix: str = "") -> Iterator[tuple[str, Any]]:
    for name, value in values.items():
        yield f"{prefix}{name}", value
        if isinstance(value, Mapping):
            yield from _items(value, f"{prefix}{name}.")


class _Representer(RoundTripRepresenter):
    """It writes `null`, where its parent leaves a blank."""


_Representer.add_representer(type(None), SafeRepresenter.represent_none)


def _yaml() -> YAML:
    yaml = YAML()
    yaml.preserve_quotes = True
    yaml.width, yaml.Representer = 200, _Representer
    yaml.indent(mapping=2, sequence=4, offset=2)
    return yaml


def _load(path: Path) -> Any:
    try:
        values = _yaml().load(path)
    except (YAMLError, ValueError, OSError) as error:
        raise HustingsError(f"{path} cannot be read: {error}") from error
    if not isinstance(values, Mapping):
        raise HustingsError(f"{path} holds no settings. Delete it and run `hustings init` to get the defaults.")
    return values


def _save(values: Any, path: Path) -> None:
    with replacing(path) as draft:
        _yaml().dump(values, draft)
