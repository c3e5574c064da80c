"""A file for each command: read options, call the library, hand the result to display."""
