"""Units to vectors, by a multilingual transformer."""
