"""Prepares MicroPython for the viewer. The build appends IMPORTS: its modules, in order."""

import gc
import sys

gc.threshold(1 << 20)  # left alone it collects after nearly every call, which a slow set would feel
sys.path[:] = ["/rom", ".frozen"]
