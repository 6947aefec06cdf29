"""Comparing reports: what changed between two, and a table of several."""
