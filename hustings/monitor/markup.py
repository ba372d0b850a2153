"""The monitor's templates. They escape every value, so a user's text stays text."""

from jinja2 import ChoiceLoader, Environment, PackageLoader, StrictUndefined

TEMPLATES = Environment(
    loader=ChoiceLoader([PackageLoader("hustings.monitor"), PackageLoader("hustings.reporting")]),
    autoescape=True,
    undefined=StrictUndefined,
    trim_blocks=True,
    lstrip_blocks=True,
)
