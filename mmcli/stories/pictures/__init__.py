"""A story's mental model, as the network or the simulator holds it."""
