"""Metrics on the test period, with intervals bootstrapped by election."""
