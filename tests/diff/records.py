"""Small numbers.json files, written by hand."""

import json
from pathlib import Path


def saved(path, numbers=(), claims=(), settings=(), version=None, **dataset):
    record = {
        "format": 1,
        "dataset": {"name": "log", "fingerprint": "abc", **dataset},
        "settings": {"k": 10, **dict(settings)},
        "numbers": {"graph.users": 1000, "items.gini": 0.5, **dict(numbers)},
        "claims": {"connected": True, **dict(claims)},
    }
    Path(path).parent.mkdir(parents=True, exist_ok=True)
    Path(path).write_text(json.dumps(record | ({"version": version} if version else {})))
    return path


def estimates(model, **metrics):
    """A model's numbers, from a (value, margin) for each metric."""
    numbers = {}
    for metric, (value, margin) in metrics.items():
        numbers |= {f"models.{model}.{metric}": value, f"models.{model}.{metric}_margin": margin}
    return numbers
