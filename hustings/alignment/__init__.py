"""Word vectors of each language, rotated onto English (paper, section 3)."""
