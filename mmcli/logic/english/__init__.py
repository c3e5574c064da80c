"""Controlled English, as a logic textbook writes it. Its clauses are the variables."""
