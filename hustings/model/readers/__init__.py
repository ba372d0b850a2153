"""Unit encoders that are trained with the network, in place of frozen vectors."""
