"""Plugins: a user's own measurements, figures and models, from one Python file."""
