"""The story reasoner: a reader of abstract forms, a timeline and a map."""
