"""The six bosses: two specials and a trait each."""

from collections.abc import Iterator
from functools import partial

from rules.core.prompts import Flow
from rules.core.words import counted
from rules.fight.book.patterns import blast, deadly_six, hurts_on_a_one, is_ranged, lose_action, to_hit
from rules.fight.book.trees import TREE
from rules.fight.engine.aiming import likely_target, pick_model, who_is_in
from rules.fight.engine.effects import Context, Effect, Flag, Lasts, Uses, drop, give, has_flag, use_up
from rules.fight.engine.engagement import break_away
from rules.fight.engine.models import ModelKind, reach, spawn
from rules.fight.engine.parts import Ability, Absorbs, Actions, Bonus, Defending, Handler, ModelDamage, On
from rules.fight.engine.rolling import check, roll_for_one
from rules.fight.engine.strikes import Attack, Rider, Strike, Targets
from rules.fight.engine.trials import Changes, RollModifier
from rules.fight.engine.wounds import heal, is_hurt, plain_damage
from rules.fight.state import DESTROYED, PRESENTS, Battle, Model, Role, When


def _special(id: str, name: str, blurb: str, handler: Handler, every: int = 0) -> Effect:
    return Effect(id, name, blurb, Ability(handler, every=every, only_if=lambda ctx: ctx.battle.heroes))


def _special_attack(id: str, attack: Attack, blurb: str, every: int = 0) -> Effect:
    return Effect(id, attack.name, blurb, Ability(attack, every=every))


def _pick_hero(ctx: Context, where: str = "", note: str = "") -> Flow[Model]:
    battle = ctx.battle
    likely = likely_target(battle, ctx.model, battle.heroes)
    return (yield from pick_model(f"{ctx.effect.name}: whom{where}?", battle.heroes, likely, [note]))


def _quake(ctx: Context) -> Flow[bool]:
    near = yield from who_is_in(ctx.battle, ctx.model, ctx.effect.name, 'within 4"', ctx.battle.heroes)
    for hero in (yield from check(ctx.battle, ctx.effect.name, near, 4, failing="loses an action")):
        lose_action(hero)
    return bool(near)


def _drop_a_minion(ctx: Context) -> None:
    spawn(ctx.battle, TREE, why=ctx.effect.name)


def _decorate_a_soul(ctx: Context) -> Flow[None]:
    hero = yield from _pick_hero(ctx, f', in {reach(ctx.battle, 8)}"')
    if (yield from check(ctx.battle, ctx.effect.name, [hero], 4, failing="loses an action", fear=True)):
        lose_action(hero)


def _reanimate(ctx: Context, wounds: int) -> ModelDamage | None:
    if wounds < ctx.model.wounds:
        return None
    return ModelDamage(
        ctx.model.wounds, min(2, ctx.model.most_wounds), f"{ctx.effect.name} raises it!", partial(use_up, ctx)
    )


def _embrace(ctx: Context) -> Flow[None]:
    hero = yield from _pick_hero(ctx, ", next to it")
    if (yield from check(ctx.battle, ctx.effect.name, [hero], 5, failing="no moving next round")):
        give(ctx.battle, hero, EMBRACED)


def _hide_behind_gifts(ctx: Context, wounds: int) -> ModelDamage | None:
    gifts = min(wounds, ctx.battle.count(PRESENTS))
    rest = plain_damage(ctx.model, wounds - gifts)

    def destroy() -> None:
        ctx.battle.add(PRESENTS, -gifts)
        ctx.battle.add(DESTROYED, gifts)

    remark = f"Remove {counted(gifts, 'random present')} instead."
    return ModelDamage(rest.taken, rest.left, remark, destroy) if gifts else None


def _regenerate(ctx: Context) -> Flow[None]:
    if not (yield from check(ctx.battle, ctx.effect.short, [ctx.model], 4, passing="heals 1")):
        heal(ctx.model)


def _prick(ctx: Context, strike: Strike) -> Iterator[Rider]:
    if strike.touching:
        yield hurts_on_a_one(ctx, strike)


def _stick(battle: Battle, hit: list[Model]) -> Flow[None]:
    for model in (yield from check(battle, "Candy", hit, 4, failing="one action next turn")):
        give(battle, model, STUCK)


def _hex(ctx: Context) -> Flow[None]:
    give(ctx.battle, (yield from _pick_hero(ctx, note="-1 ATK and -1 DEF")), HEXED)


def _deflect(ctx: Context, _: Strike) -> Iterator[RollModifier | Rider]:
    def spend() -> None:
        ctx.held.ready = ctx.battle.round + 1

    if ctx.held.ready <= ctx.battle.round:
        yield from (RollModifier(0, ctx.effect.name, Changes.CANCEL), Rider("", spend))


def _pull(ctx: Context) -> Flow[None]:
    hero = yield from _pick_hero(ctx, f', in {reach(ctx.battle, 8)}"')
    steady = has_flag(ctx.battle, hero, Flag.STEADY)
    if not steady and ctx.model.id not in hero.contact:
        break_away(ctx.battle, hero)
    ctx.battle.tell(
        f"{hero.name} cannot be budged." if steady else f'Move {hero.name} 3" toward {ctx.model.name}.'
    )


EMBRACED = Effect("embraced", "Embraced", "No moving for a round.", Flag.IMMOBILE, Lasts.NEXT_ROUND)
STUCK = Effect("stuck", "Stuck", "One action next turn.", Actions(most=1), Lasts.NEXT_TURN)
HEXED = Effect(
    "hexed",
    "Hexed",
    "-1 ATK and DEF, through the next turn.",
    Bonus(atk=-1, defence=-1),
    On(When.TURN_END, drop),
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
        On(When.WOUNDED, _drop_a_minion),
    ),
)
_LICH = (
    _special(
        "soul-ornament", "Soul Ornament", 'A hero in 8" needs 4+, or loses an action.', _decorate_a_soul
    ),
    _special_attack(
        "spirit-sparkle",
        Attack("Spirit Sparkle", 4, reach=10, extras=lambda _, strike: [deadly_six(strike.attack.name)]),
        '10", ATK 4; a natural 6 wounds twice.',
    ),
    Effect("undying-tinsel", "Undying Tinsel", "Gets up once, with 2 wounds.", Uses(1), Absorbs(_reanimate)),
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
        "gift-shielding",
        "Gift Shielding",
        "Loses a present in place of each wound.",
        Absorbs(_hide_behind_gifts),
    ),
)
_COLOSSUS = (
    _special_attack(
        "conifer-cannon",
        Attack("Conifer Cannon", 4, 12, 'on the {}" line', Targets.ANYONE),
        'ATK 4 on all along a 12" line.',
        every=1,
    ),
    Effect(
        "barkhide-regeneration",
        "Barkhide Regeneration",
        "Heals 1 on 4+ as each round ends.",
        On(When.ROUND_END, _regenerate, only_if=lambda ctx: is_hurt(ctx.model)),
        short="Barkhide",
    ),
    Effect(
        "mountain-of-needles",
        "Mountain of Needles",
        "A natural 1 in melee wounds the attacker.",
        Defending(_prick),
        short="Needles",
    ),
)
_WARLOCK = (
    _special_attack(
        "candy-spiral-blast",
        Attack("Candy Spiral Blast", 4, 6, 'in the {}" cone', Targets.ANYONE, after=_stick),
        'ATK 4 in a 6" cone; those hit need 4+, or are Stuck.',
    ),
    _special("sugar-hex", "Sugar Hex", "A hero has -1 ATK and DEF.", _hex),
    Effect(
        "peppermint-shield", "Peppermint Shield", "Stops the first attack of each round.", Defending(_deflect)
    ),
)
_TITAN = (
    _special_attack(
        "solar-flare-burst",
        Attack("Solar Flare Burst", 3, area='within 6"', whom=Targets.ANYONE),
        'ATK 3 on all within 6".',
    ),
    _special(
        "gravity-of-the-star", "Gravity of the Star", 'Pulls a hero in 8" closer by 3".', _pull, every=1
    ),
    Effect(
        "radiant-torment",
        "Radiant Torment",
        "-1 to shoot at it.",
        Defending(to_hit(-1, is_ranged)),
        short="Glare",
    ),
)

BOSSES = (
    ModelKind(
        "the-timber-king", "The Timber King", "Timber King", Role.BOSS, 5, 4, 8, 4, _TIMBER_KING, label="Kng"
    ),
    ModelKind("the-bauble-lich", "The Bauble Lich", "Lich", Role.BOSS, 4, 3, 6, 3, _LICH, label="Lch"),
    ModelKind(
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
    ModelKind(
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
    ModelKind(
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
    ModelKind(
        "the-star-bearer-titan", "The Star-Bearer Titan", "Titan", Role.BOSS, 5, 5, 9, 3, _TITAN, label="Ttn"
    ),
)


def random_boss(battle: Battle, title: str = "Which boss?") -> Flow[ModelKind]:
    return (yield from roll_for_one(battle, title, BOSSES, lambda kind: kind.short))
