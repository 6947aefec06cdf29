"""Why a row of a log is left out, in the words of the terminal and the article."""

# Each reads on from "3 rows ...". The keys are published, in numbers.json.
REASONS = {
    "heading": "of titles or labels at the top",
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
    "not_chosen": "marked as not chosen",
    "returned": "marking a return",
    "not_kept": "failing a condition",
    "other_kind": "of another kind of event",
    "outside_core": "outside the core",
    "no_order": "with no readable rank or score",
}

# The reasons that are the user's own choice, by the option that makes it.
REASON_OF_FILTER = {"keep": "not_kept", "events": "other_kind", "core": "outside_core"}
