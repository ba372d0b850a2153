"""A trained model as a folder that can be shared: weights and settings, and no text."""
