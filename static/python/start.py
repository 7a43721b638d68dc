"""Prepares MicroPython for the viewer. The build appends FIRST and LATER: modules, in order."""

import gc
import sys

gc.threshold(3 << 19)  # left alone it collects after nearly every call, which a slow set would feel
sys.path[:] = ["/rom", ".frozen"]
