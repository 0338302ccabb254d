"""The parts that the rest of the window is built from."""
