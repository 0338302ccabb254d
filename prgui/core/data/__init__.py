"""What was read: labels, scores and the rows' other columns, and how they were read."""
