"""Measurements on a workspace of real data. They print figures, and never any text of the corpus."""
