"""The monitor's templates. They escape every value, so a user's text stays text."""

from jinja2 import ChoiceLoader, PackageLoader

from hustings.reporting import pages

TEMPLATES = pages.TEMPLATES.overlay(
    loader=ChoiceLoader([PackageLoader("hustings.monitor"), PackageLoader("hustings.reporting")])
)
