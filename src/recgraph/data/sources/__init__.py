"""Finding, downloading and unpacking the files of a log."""
