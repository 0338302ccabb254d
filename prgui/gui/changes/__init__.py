"""The tab that sets new rows against a saved analysis."""
