"""What is shown, as plain values. The window, the terminal and the files only render these."""
