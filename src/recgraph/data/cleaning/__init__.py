"""From a table's rows to events: which count, and in what order."""
