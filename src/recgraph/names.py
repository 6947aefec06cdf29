"""What models are called in tables, figures and on the terminal."""

SIMILARITY_LABELS = {
    "counts": "counts",
    "jaccard": "Jaccard",
    "cosine": "cosine",
    "lift": "lift",
    "inclusion": "inclusion",
    "mi": "MI",
    "lmi": "LMI",
}
MODEL_LABELS = {
    "popularity": "popularity",
    "random": "random",
    **{
        f"sar_{name}{suffix}": label + note
        for name, label in SIMILARITY_LABELS.items()
        for suffix, note in (("", ""), ("_decay", " with decay"))
    },
    "common_neighbors": "common neighbours",
    "adamic_adar": "Adamic-Adar",
    "svd": "SVD",
    "ease": "EASE",
}


def model_label(model: str) -> str:
    """Lists passed with --recs keep the name they were given."""
    return MODEL_LABELS.get(model, model)
