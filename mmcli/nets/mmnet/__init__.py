"""The eight networks of the mmNet paper (Mąka et al.)."""
