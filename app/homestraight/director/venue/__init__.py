"""A venue: its format, its files, the edits that set-up makes, and its scene at a moment."""
