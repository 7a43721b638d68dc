"""Reading feed files into events."""
