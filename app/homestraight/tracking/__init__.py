"""From trackers' fixes to clean poses, for replay and hub alike."""
