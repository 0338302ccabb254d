"""The window's frame: what stands around the tabs, and puts them together."""
