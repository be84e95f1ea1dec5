import pytest

from tests.harness import Rig


@pytest.mark.parametrize(
    ("action", "inputs", "added", "target"),
    [
        ("task", {"bonus": 3, "target": 10}, 3, 10),
        ("task", {"bonus": -2, "target": 5}, -2, 5),
        ("resist", {"skill": 2, "circumstance": 0}, 2, 9),
        ("resist", {"skill": 5, "circumstance": 3}, 5, 12),
        ("reward", {"skill": 1, "telling": 0, "deceive": 4}, 1, 8),
        ("attack", {"ability": 3, "ken": 1, "skulk": 4, "catch": 3}, 4, 11),
    ],
)
def test_meeting_the_number_succeeds_and_one_less_fails(judge, action, inputs, added, target):
    assert judge("lads", action, (3, 4), **inputs) == {"total": 7 + added, "target": target, "success": True}
    assert judge("lads", action, (3, 3), **inputs) == {"total": 6 + added, "target": target, "success": False}


@pytest.mark.parametrize(
    ("die", "rating", "scrabble", "damage"),
    [(1, -3, 1, 1), (1, -3, 5, 3), (4, -3, 2, 2), (5, -3, 3, 3), (6, -1, 4, 7)],
)
def test_damage_is_at_least_one_before_half_scrabble(judge, die, rating, scrabble, damage):
    assert judge("lads", "damage", [die], rating=rating, scrabble=scrabble) == {"damage": damage}


def test_quick_damage_starts_from_a_fists_rating():
    rig = Rig().play("choose Lads; choose Damage; expect Damage rating")
    assert rig.prompt["value"] == -3
