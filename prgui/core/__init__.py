"""Every number that prgui shows, from numpy and the standard library alone."""
