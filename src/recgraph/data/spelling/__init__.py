"""How people write numbers, times and the names of columns."""
