"""How much the reader takes. Each limit is far above what real logs need."""

MAX_FILE_BYTES = 50 * 10**9
MAX_LINE_CHARACTERS = 1_000_000
MAX_COLUMNS = 2_000
MAX_ROWS = 1_000_000_000
MAX_NESTING = 10  # of JSON objects. Deeper ones stay in one cell
# Workbooks and JSON documents are parsed whole, in memory, where an empty cell takes as much as any other.
MAX_DOCUMENT_BYTES = 10**9
WORKBOOK_MEMORY_BYTES = 600 * 10**6  # and as much again as its size would allow it to unpack to

# Logs shrink 3 to 30 times when packed, and archives made to fill a disk about 1,000 times.
MAX_UNPACKING_RATIO = 100
ALWAYS_UNPACKED_BYTES = 250 * 10**6


def size_text(size: int) -> str:
    """Return a number of bytes in MB or GB."""
    return f"{size / 10**9:,.3g} GB" if size >= 10**9 else f"{size / 10**6:,.3g} MB"
