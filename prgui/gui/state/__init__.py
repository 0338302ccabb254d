"""What the window knows, and the ways to change it. There is no widget here."""
