"""The engine that turns a fitted model into each user's list."""
