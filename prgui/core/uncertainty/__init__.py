"""How far the figures can be trusted: intervals and tests."""
