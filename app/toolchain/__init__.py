"""Prepares the kit: all of a site that is the same for every broadcaster. Not shipped itself."""
