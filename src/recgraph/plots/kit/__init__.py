"""The drawing kit that the figures share. It knows nothing of logs or models."""
