"""Recommenders, and how they are evaluated."""
