"""One module for each command of `homestraight`."""
