"""The networks. They know arrays, and nothing of files or text."""
