"""The Slices tab: groups and periods at the model's one threshold."""
