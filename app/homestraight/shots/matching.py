"""Pairs what is wanted with what is seen, one to one, for the greatest total gain."""

from __future__ import annotations

import numpy as np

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
    for camera in np.flatnonzero(contested).tolist():
        rows, columns = gains[camera].any(1).nonzero()[0], gains[camera].any(0).nonzero()[0]
        costs = -gains[camera][rows][:, columns]
        if len(rows) <= len(columns):
            columns = columns[_cheapest_columns(costs.tolist())]
        else:
            rows = rows[_cheapest_columns(costs.T.tolist())]
        choices[camera] = UNMATCHED
        choices[camera, rows] = np.where(gains[camera, rows, columns] > 0, columns, UNMATCHED)
    return choices


def _cheapest_columns(costs: list[list[float]]) -> list[int]:
    """A different column for each row, at the least total cost. There are no fewer columns.

    The Hungarian method, by shortest augmenting paths (Jonker and Volgenant 1987). SciPy does not
    fit in a page, and there the `munkres` package took a quarter of the whole update.
    """
    width = len(costs[0])
    prices, row_of, column_of = [0.0] * width, [UNMATCHED] * width, [UNMATCHED] * len(costs)
    for start, own in enumerate(costs):
        distances = [cost - price for cost, price in zip(own, prices, strict=True)]
        reached_from, unreached, taken = [start] * width, list(range(width)), []
        while (row := row_of[column := min(unreached, key=distances.__getitem__)]) != UNMATCHED:
            unreached.remove(column)
            taken.append(column)
            line = costs[row]
            so_far = distances[column] - line[column] + prices[column]
            for other in unreached:
                if (distance := so_far + line[other] - prices[other]) < distances[other]:
                    distances[other], reached_from[other] = distance, row
        for other in taken:
            prices[other] += distances[other] - distances[column]
        while column != UNMATCHED:
            row = row_of[column] = reached_from[column]
            column_of[row], column = column, column_of[row]
    return column_of
