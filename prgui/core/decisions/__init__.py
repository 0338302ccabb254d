"""Choosing a threshold, and what it does to the rows."""
