"""Finds the outside programs that some tests need."""

import os
import shutil

import pytest


def missing(reason):
    """Skips on a laptop. CI installs everything, so there it fails."""
    if os.environ.get("CI"):
        pytest.fail(reason)
    pytest.skip(reason)


def need(*names):
    """The path of the first of these programs that is on PATH."""
    for name in names:
        if path := shutil.which(name):
            return path
    return missing(f"{names[0]} is not on PATH")
