"""Marks what the reader should do and does not yet."""

import pytest

from tests.vision.recorded import NeedlessQuestion


def still_asked(reason):
    """For dice that should be sure, and are asked about. A wrong value fails the test all the same."""
    return pytest.mark.xfail(reason=reason, raises=NeedlessQuestion, strict=True)
