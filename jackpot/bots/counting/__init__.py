"""Counting cards, and choosing which to pass."""
