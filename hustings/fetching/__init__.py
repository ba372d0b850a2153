"""Download the sources into a data folder."""
