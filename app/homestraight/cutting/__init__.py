"""When to change camera, for the director and for a viewer's personal camera."""
