"""Building and serving a site."""
