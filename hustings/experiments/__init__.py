"""The papers' experiments, as sweeps of cached trials."""
