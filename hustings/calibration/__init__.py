"""Positions adjusted by coalitions, similar manifestos and the past, in probabilistic soft logic (paper, section 4)."""
