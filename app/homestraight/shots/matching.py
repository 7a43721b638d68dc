"""Pairs what is wanted with what is seen, one to one, for the greatest total gain."""

from __future__ import annotations

import numpy as np
from munkres import Munkres

from homestraight.shots.geometry import Array

UNMATCHED = -1


def best_matching(gains: Array) -> Array:
    """From gains [camera, wanted, object], the object for each [camera, wanted], or `UNMATCHED`.

    A gain of 0 forbids a pair.
    """
    if not gains.size:
        return np.full(gains.shape[:2], UNMATCHED)
    choices = np.where(gains.max(2) > 0, gains.argmax(2), UNMATCHED)
    # Where no two want the same object, each one's favourite is already the optimum.
    ordered = np.sort(choices)
    contested = ((ordered[:, 1:] == ordered[:, :-1]) & (ordered[:, 1:] != UNMATCHED)).any(1)
    for camera in np.flatnonzero(contested):
        rows, columns = np.flatnonzero(gains[camera].any(1)), np.flatnonzero(gains[camera].any(0))
        table = gains[camera][rows][:, columns]
        choices[camera] = UNMATCHED
        for row, column in Munkres().compute((table.max() - table).tolist()):
            if table[row, column] > 0:
                choices[camera, rows[row]] = columns[column]
    return choices
