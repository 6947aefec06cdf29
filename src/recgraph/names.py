"""What things are called in tables, figures and on the terminal."""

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

# Why a row is left out. Each reads on from "3 rows ...". The keys are published, in numbers.json.
REASONS = {
    "blank": "with no text",
    "comment": "with a comment",
    "repeated_header": "repeating the header",
    "totals": "of totals",
    "short_row": "cut short",
    "long_row": "with too many cells",
    "no_user": "with no user",
    "no_item": "with no item",
    "no_weight": "with no readable weight",
    "no_time": "with no readable time",
    "no_order": "with no readable rank or score",
}


def model_label(model: str) -> str:
    """Lists passed with --recs keep the name they were given."""
    return MODEL_LABELS.get(model, model)
