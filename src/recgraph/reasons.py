"""Why a row of a log is left out, in the words of the terminal and the article."""

# Each reads on from "3 rows ...". The keys are published, in numbers.json.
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
