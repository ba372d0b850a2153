"""The Manifesto Project coding scheme and the scales built on it."""
