"""From a file, a name or a DataFrame to `Interactions`."""
