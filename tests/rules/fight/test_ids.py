"""Saves hold ids, apart from all wording."""

import re

import pytest

from rules.fight.engine.effects import Effect
from rules.fight.ids import stored_ids


@pytest.mark.parametrize("sort", stored_ids())
def test_ids_are_plain_and_none_is_used_twice(sort):
    ids = stored_ids()[sort]
    assert ids and len(set(ids)) == len(ids)
    assert all(re.fullmatch(r"[a-z0-9-]+", id) for id in ids)


def test_an_id_that_is_taken_is_refused():
    with pytest.raises(ValueError, match="two entries have the id 'flash-sale'"):
        Effect("flash-sale", "Closing-Down Sale", "")
