"""Homestraight: sport recommendations and camera ranking, computed by Python in the browser."""

from homestraight.catalogue.event import Event

__all__ = ["Event"]
