"""A module for each page, with `page(snapshot)`."""
