"""The world simulator: the exact check on the network, and the labeller of generated stories."""
