"""What is kept on disk: the cache, a report's files, numbers.json and recgraph.toml."""
