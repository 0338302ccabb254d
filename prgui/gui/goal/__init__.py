"""The Goal control, which stands above every tab."""
