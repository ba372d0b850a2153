"""The one place that reads users' files, and the one that writes results."""
