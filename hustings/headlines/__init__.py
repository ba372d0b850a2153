"""Sentiment toward each candidate or party in a headline (Pérez et al. 2022)."""
