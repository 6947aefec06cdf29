"""A module for each family of models. catalogue.py says which model comes from which."""
