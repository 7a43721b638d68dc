"""Starts the module that a director's page names."""

import importlib
import inspect
import sys

import js

sys.path.append("libraries.zip")
try:
    module = importlib.import_module(js.document.querySelector("[data-module]").dataset.module)
    if inspect.isawaitable(started := module.main()):
        await started  # noqa: F704
except Exception as error:
    js.reportError(js.Error.new(str(error)))  # PyScript would only log it
    raise
