"""Seeded stories that mix skills, written from the wording table and labelled by the simulator."""
