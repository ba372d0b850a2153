"""Parties joined to their cabinets, European groups and expert scores."""

from hustings.linking.links import Links, link_sources

__all__ = ["Links", "link_sources"]
