"""The live tracking server: trackers in, consoles and the mixer out."""
