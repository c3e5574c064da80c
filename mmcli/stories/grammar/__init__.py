"""From sentences to clauses. It knows syntax, and gives verbs no meaning."""
