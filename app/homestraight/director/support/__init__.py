"""Undo, pointer gestures and typed JSON. Nothing here knows of venues or shots."""
