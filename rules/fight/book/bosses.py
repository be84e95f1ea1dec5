"""The six bosses: two specials and a trait each."""

from collections.abc import Iterator
from functools import partial

from rules.core.prompts import Flow
from rules.core.words import counted
from rules.fight.book.patterns import blast, deadly_six, hurts_on_a_one, lose_action
from rules.fight.book.trees import TREE
from rules.fight.engine.aiming import likely_target, pick_model, who_is_in
from rules.fight.engine.effects import (
    Ability,
    Attack,
    Context,
    Deed,
    Effect,
    Flag,
    Lasts,
    Rider,
    Strike,
    Whom,
    drop,
    flagged,
    give,
    use_up,
)
from rules.fight.engine.models import Kind, reach, spawn
from rules.fight.engine.rolling import check, roll_for_one
from rules.fight.engine.trials import Mod, Part
from rules.fight.engine.wounds import Toll, heal, is_hurt, plain_toll
from rules.fight.state import DESTROYED, PRESENTS, Battle, Model, Role, When


def _special(id: str, name: str, blurb: str, deed: Deed, every: int = 0) -> Effect:
    return Effect(id, name, blurb, abilities=[Ability(deed, every=every, when=lambda at: at.battle.heroes)])


def _special_attack(id: str, attack: Attack, blurb: str, every: int = 0) -> Effect:
    return Effect(id, attack.name, blurb, abilities=[Ability(attack, every=every)])


def _pick_hero(at: Context, where: str = "", note: str = "") -> Flow[Model]:
    battle = at.battle
    likely = likely_target(battle, at.me, battle.heroes)
    return (yield from pick_model(f"{at.effect.name}: whom{where}?", battle.heroes, likely, [note]))


def _quake(at: Context) -> Flow[bool]:
    near = yield from who_is_in(at.me, at.effect.name, 'within 4"', at.battle.heroes)
    for hero in (yield from check(at.battle, at.effect.name, near, 4, failing="loses an action")):
        lose_action(hero)
    return bool(near)


def _drop_a_minion(at: Context) -> None:
    spawn(at.battle, TREE, why=at.effect.name)


def _decorate_a_soul(at: Context) -> Flow[None]:
    hero = yield from _pick_hero(at, f', in {reach(at.battle, 8)}"')
    if (yield from check(at.battle, at.effect.name, [hero], 4, failing="loses an action", fear=True)):
        lose_action(hero)


def _reanimate(at: Context, wounds: int) -> Toll | None:
    if wounds < at.me.wounds:
        return None
    return Toll(at.me.wounds, min(2, at.me.most_wounds), f"{at.effect.name} raises it!", partial(use_up, at))


def _embrace(at: Context) -> Flow[None]:
    hero = yield from _pick_hero(at, ", next to it")
    if (yield from check(at.battle, at.effect.name, [hero], 5, failing="no moving next round")):
        give(at.battle, hero, EMBRACED)


def _hide_behind_gifts(at: Context, wounds: int) -> Toll | None:
    gifts = min(wounds, at.battle.count(PRESENTS))
    rest = plain_toll(at.me, wounds - gifts)

    def destroy() -> None:
        at.battle.add(PRESENTS, -gifts)
        at.battle.add(DESTROYED, gifts)

    remark = f"Remove {counted(gifts, 'random present')} instead."
    return Toll(rest.taken, rest.left, remark, destroy) if gifts else None


def _regenerate(at: Context) -> Flow[None]:
    if not (yield from check(at.battle, at.effect.source, [at.me], 4, passing="heals 1")):
        heal(at.me)


def _stick(battle: Battle, hit: list[Model]) -> Flow[None]:
    for model in (yield from check(battle, "Candy", hit, 4, failing="one action next turn")):
        give(battle, model, STUCK)


def _hex(at: Context) -> Flow[None]:
    give(at.battle, (yield from _pick_hero(at, note="-1 ATK and -1 DEF")), HEXED)


def _deflect(at: Context, _: Strike) -> Iterator[Mod | Rider]:
    def spend() -> None:
        at.held.ready = at.battle.round + 1

    if at.held.ready <= at.battle.round:
        yield from (Mod(0, at.effect.name, Part.CANCEL), Rider("", spend))


def _pull(at: Context) -> Flow[None]:
    hero = yield from _pick_hero(at, f', in {reach(at.battle, 8)}"')
    steady = flagged(at.battle, hero, Flag.STEADY)
    at.battle.tell(
        f"{hero.name} cannot be budged." if steady else f'Move {hero.name} 3" toward {at.me.name}.'
    )


EMBRACED = Effect(
    "embraced", "Embraced", "No moving for a round.", lasts=Lasts.NEXT_ROUND, flags=[Flag.IMMOBILE]
)
STUCK = Effect("stuck", "Stuck", "One action next turn.", lasts=Lasts.NEXT_TURN, most_actions=1)
HEXED = Effect(
    "hexed", "Hexed", "-1 ATK and DEF, through the next turn.", atk=-1, defence=-1, on={When.TURN_END: drop}
)

_TIMBER_KING = (
    _special(
        "splinter-quake",
        "Splinter Quake",
        'Every other round: heroes in 4" need 4+, or lose an action.',
        _quake,
        every=2,
    ),
    _special_attack(
        "royal-branch-sweep",
        Attack("Royal Branch Sweep", 4, area='in the 2" front arc'),
        'ATK 4 on heroes 2" in front.',
    ),
    Effect(
        "crown-of-thorns",
        "Crown of Thorns",
        "Each wound it loses brings a tree.",
        on={When.WOUNDED: _drop_a_minion},
    ),
)
_LICH = (
    _special(
        "soul-ornament", "Soul Ornament", 'A hero in 8" needs 4+, or loses an action.', _decorate_a_soul
    ),
    _special_attack(
        "spirit-sparkle",
        Attack("Spirit Sparkle", 4, reach=10, sway=lambda _, strike: [deadly_six(strike.attack.name)]),
        '10", ATK 4; a natural 6 wounds twice.',
    ),
    Effect("undying-tinsel", "Undying Tinsel", "Gets up once, with 2 wounds.", uses=1, soak=_reanimate),
)
_PRESENT_DOOM = (
    _special_attack(
        "present-bombardment", blast("Present Bombardment", 3, 2, reach=8), '8", ATK 3, blast 2".'
    ),
    _special(
        "crushing-embrace",
        "Crushing Embrace",
        "A hero next to it needs 5+, or cannot move next round.",
        _embrace,
    ),
    Effect(
        "gift-shielding", "Gift Shielding", "Loses a present in place of each wound.", soak=_hide_behind_gifts
    ),
)
_COLOSSUS = (
    _special_attack(
        "conifer-cannon",
        Attack("Conifer Cannon", 4, 12, 'on the {}" line', Whom.ANYONE),
        'ATK 4 on all along a 12" line.',
        every=1,
    ),
    Effect(
        "barkhide-regeneration",
        "Barkhide Regeneration",
        "Heals 1 on 4+ as each round ends.",
        "Barkhide",
        on={When.ROUND_END: lambda at: _regenerate(at) if is_hurt(at.me) else None},
    ),
    Effect(
        "mountain-of-needles",
        "Mountain of Needles",
        "A natural 1 in melee wounds the attacker.",
        "Needles",
        defending=lambda at, strike: [hurts_on_a_one(at, strike)] * strike.touching,
    ),
)
_WARLOCK = (
    _special_attack(
        "candy-spiral-blast",
        Attack("Candy Spiral Blast", 4, 6, 'in the {}" cone', Whom.ANYONE, after=_stick),
        'ATK 4 in a 6" cone; those hit need 4+, or are Stuck.',
    ),
    _special("sugar-hex", "Sugar Hex", "A hero has -1 ATK and DEF.", _hex),
    Effect(
        "peppermint-shield", "Peppermint Shield", "Stops the first attack of each round.", defending=_deflect
    ),
)
_TITAN = (
    _special_attack(
        "solar-flare-burst",
        Attack("Solar Flare Burst", 3, area='within 6"', whom=Whom.ANYONE),
        'ATK 3 on all within 6".',
    ),
    _special(
        "gravity-of-the-star", "Gravity of the Star", 'Pulls a hero in 8" closer by 3".', _pull, every=1
    ),
    Effect(
        "radiant-torment",
        "Radiant Torment",
        "-1 to shoot at it.",
        "Glare",
        defending=lambda at, strike: [Mod(-1, at.effect.source)] * bool(strike.attack.reach),
    ),
)

BOSSES = (
    Kind(
        "the-timber-king", "The Timber King", "Timber King", Role.BOSS, 5, 4, 8, 4, _TIMBER_KING, label="Kng"
    ),
    Kind("the-bauble-lich", "The Bauble Lich", "Lich", Role.BOSS, 4, 3, 6, 3, _LICH, label="Lch"),
    Kind(
        "the-great-tree-of-present-doom",
        "The Great Tree of Present Doom",
        "Doom Tree",
        Role.BOSS,
        4,
        5,
        10,
        2,
        _PRESENT_DOOM,
        label="Dm",
    ),
    Kind(
        "the-evergreen-colossus",
        "The Evergreen Colossus",
        "Colossus",
        Role.BOSS,
        6,
        4,
        12,
        3,
        _COLOSSUS,
        label="Col",
    ),
    Kind(
        "the-candy-cane-warlock-tree",
        "The Candy-Cane Warlock Tree",
        "Warlock",
        Role.BOSS,
        4,
        4,
        7,
        4,
        _WARLOCK,
        label="War",
    ),
    Kind(
        "the-star-bearer-titan", "The Star-Bearer Titan", "Titan", Role.BOSS, 5, 5, 9, 3, _TITAN, label="Ttn"
    ),
)


def random_boss(battle: Battle) -> Flow[Kind]:
    return (yield from roll_for_one(battle, "Which boss?", BOSSES, lambda kind: kind.short))
