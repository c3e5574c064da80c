"""Propositional logic: grammars, the exact engine, data sets and answering a query."""
