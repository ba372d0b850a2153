"""The hierarchical joint model (paper, section 3) over unit vectors."""
