"""The exact engine: it checks the networks, labels their training data, and answers what they cannot."""
