"""The part of pytest that the portable tests may use, for MicroPython."""

import re

_cases = {}


class mark:
    @staticmethod
    def parametrize(names, rows):
        names = [name.strip() for name in names.split(",")] if isinstance(names, str) else names
        rows = [dict(zip(names, row if len(names) > 1 else [row])) for row in rows]

        def remember(test):
            _cases[test] = [case | row for case in _cases.get(test, [{}]) for row in rows]
            return test

        return remember


class raises:
    def __init__(self, kind, match=""):
        self.kind, self.match = kind, match

    def __enter__(self):
        return self

    def __exit__(self, kind, error, traceback):
        assert kind is not None, "nothing was raised"
        self.value = error
        return issubclass(kind, self.kind) and bool(re.search(self.match, str(error)))


class approx:
    def __init__(self, expected, abs=1e-9):
        self.expected, self.tolerance = expected, abs

    def __eq__(self, actual):
        if isinstance(self.expected, (list, tuple)):
            wanted = [approx(value, self.tolerance) for value in self.expected]
            return len(actual) == len(wanted) and all(a == b for a, b in zip(wanted, actual))
        return abs(actual - self.expected) <= self.tolerance


def run(test):
    for case in _cases.get(test, [{}]):
        test(**case)
