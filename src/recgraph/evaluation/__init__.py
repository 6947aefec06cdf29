"""Splitting a log, tuning and testing the models, and scoring their lists."""
