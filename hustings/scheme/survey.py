"""The Chapel Hill Expert Survey's questions that we use, with their ranges."""

RANGES = {"lrgen": (0, 10), "lrecon": (0, 10), "galtan": (0, 10), "eu_position": (1, 7)}
