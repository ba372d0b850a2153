"""Raw text to units."""
