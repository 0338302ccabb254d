"""The Rows tab: the rows behind the counts."""
