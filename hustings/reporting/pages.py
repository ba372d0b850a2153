"""Render a template to a file."""

from pathlib import Path
from typing import Any

from jinja2 import Environment, PackageLoader, StrictUndefined

from hustings.files.write import replacing

TEMPLATES = Environment(
    loader=PackageLoader("hustings.reporting"),
    autoescape=True,
    undefined=StrictUndefined,
    trim_blocks=True,
    lstrip_blocks=True,
)
TEMPLATES.policies["json.dumps_kwargs"] = {"ensure_ascii": False, "separators": (",", ":")}


def render(template: str, path: Path, **values: Any) -> None:
    """Streams, so an iterator among the values is never held whole."""
    with replacing(path) as draft:
        TEMPLATES.get_template(template).stream(values).dump(str(draft), encoding="utf-8")
