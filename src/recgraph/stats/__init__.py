"""Statistics that know nothing of logs or models."""
