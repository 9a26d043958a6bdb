"""What a test does without a program that it needs: it is skipped, but in CI it fails."""

import os
import shutil

import pytest


def lacking(reason):
    (pytest.fail if os.environ.get("REQUIRE_BROWSER") else pytest.skip)(reason)


def program(*names):
    """The path of the first that is installed."""
    return next(filter(None, map(shutil.which, names)), None) or lacking(f"{names[0]} is not installed")
