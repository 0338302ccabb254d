"""Tables: worded for reading, or raw for spreadsheets."""
