"""Ranking terms, and selecting the features among them."""
