"""Generated sample content."""
