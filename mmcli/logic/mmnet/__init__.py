"""The mmNet paper's side of logic: its data sets and labels, and answering with its networks."""
