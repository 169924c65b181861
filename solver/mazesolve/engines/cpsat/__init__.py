"""Solitaire as a CP-SAT model. It shares no code and no bound with the search."""
