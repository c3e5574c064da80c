"""The training loop, the table of models by name, and sweeps."""
