"""Homestraight: sport recommendations and camera ranking, computed by Python in the browser."""

from homestraight.catalogue.event import Event

__version__ = "0.1.0"

TYPE_CHECKING = False
if TYPE_CHECKING:
    from homestraight.recommend.recommender import Recommender
else:

    def __getattr__(name: str) -> type:
        """Every page imports this package, and none should download the Recommender for that."""
        if name != "Recommender":
            raise AttributeError(f"module 'homestraight' has no attribute '{name}'")
        from homestraight.recommend.recommender import Recommender

        return Recommender


__all__ = ["Event", "Recommender"]
