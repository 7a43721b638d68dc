"""The director with nobody at the desk: its analysis in headless Chromium, and angle tracks."""
