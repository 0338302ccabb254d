"""The release that this is."""

__version__ = "1.0.0"
