"""Counting: a model's sorted scores, and the figures that follow from them."""
