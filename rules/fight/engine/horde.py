"""The trees' turn: one handful for their orders, and then their attacks, a volley at a time."""

from collections import defaultdict
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from functools import partial

from rules.core import ask
from rules.core.dice import Dice
from rules.core.prompts import Flow, Option
from rules.core.tables import Table
from rules.fight.engine.agenda import announce
from rules.fight.engine.aiming import aim, as_option, likely_target, lures, plain_attack, targets_of
from rules.fight.engine.attacks import resolve
from rules.fight.engine.effects import ATTACK, MOVE, Attack, Effect, Strike, give, own_effects
from rules.fight.engine.models import actions_left, move_of, reach
from rules.fight.engine.rolling import HANDFUL, roll_and_show
from rules.fight.engine.turns import pay, ready_abilities
from rules.fight.state import Battle, Model, Role, When

VOLLEY = 6
ANY_RANGE = 99
NOBODY, NOBODY_ELSE = Option("nobody", "Nobody in reach"), Option("nobody-else", "No more melee at all")


@dataclass(frozen=True)
class Order:
    """A row of the AI table."""

    name: str
    blurb: str
    call: str  # for the screen; {} is how far it moves
    moves: int = 0
    attacks: bool = False
    attack: Attack | None = None  # in place of its own
    effect: Effect | None = None  # on the whole battle


def by_line(pairs: Iterable[tuple[str, Model]]) -> list[str]:
    """Such as "Mega-Fluffy: 1, 4", so that many trees share one screen."""
    lines: defaultdict[str, list[str]] = defaultdict(list)
    for words, model in pairs:
        lines[words].append(model.label)
    return [f"{words}: {', '.join(labels)}" for words, labels in lines.items()]


def roll_traits(battle: Battle, table: Table[Effect]) -> Flow[None]:
    trees = [model for model in battle.standing for _ in range(model.traits_due)][:HANDFUL]

    def show(dice: Dice) -> tuple[str, Sequence[str]]:
        traits = [table.at(die) for die in dice]
        if len(dice) == 1:
            return traits[0].name, [traits[0].blurb]
        return "", by_line(zip((trait.name for trait in traits), trees, strict=True))

    title = f"Trait of {trees[0].name}" if len(trees) == 1 else "Tree traits"
    dice = yield from roll_and_show(
        battle, "traits", title, len(trees), show, labels=[it.label for it in trees]
    )
    for tree, die in zip(trees, dice, strict=True):
        give(battle, tree, table.at(die))
        tree.traits_due = max(0, tree.traits_due - 1)


def give_orders(battle: Battle, table: Table[Order], waiting: Sequence[Model]) -> Flow[None]:
    """Soldiers always follow the table's first row."""
    models = [model for model in waiting if model.role is Role.TREE][:HANDFUL]
    if models:
        title, labels = f"Round {battle.round}: the trees", [model.label for model in models]
        show = partial(_orders_shown, battle, table, models)
        dice = yield from roll_and_show(battle, "orders", title, len(models), show, labels=labels)
    else:
        models, dice = list(waiting), (1,) * len(waiting)
        for line in _orders_shown(battle, table, models, dice)[1]:
            battle.tell(line)
    for model, die in zip(models, dice, strict=True):
        _obey(battle, model, die, table.at(die))
    if len(models) == len(waiting):
        announce(battle, When.ORDERS_GIVEN, [battle.ground])


def _orders_shown(
    battle: Battle, table: Table[Order], models: Sequence[Model], dice: Dice
) -> tuple[str, list[str]]:
    calls = []
    for model, die in sorted(zip(models, dice, strict=True), key=lambda pair: pair[1]):
        order = table.at(die)
        inches = move_of(battle, model) * min(order.moves, actions_left(battle, model))
        calls.append((order.call.format(inches), model))
    reminders = [
        (at.effect.reminder, model)
        for model in models
        for at in own_effects(battle, model)
        if at.effect.reminder
    ]
    ground = [at.effect.reminder for at in own_effects(battle, battle.ground) if at.effect.affects(models[0])]
    return "", [
        *by_line(calls),
        *dict.fromkeys(lures(battle).values()),
        *by_line(reminders),
        *filter(None, ground),
    ]


def _obey(battle: Battle, model: Model, die: int, order: Order) -> None:
    model.order = die
    extras = [
        it.title(at)
        for at, it in ready_abilities(battle, model)
        if isinstance(it.deed, Attack) and not it.cost
    ]
    model.shots = [ATTACK] * order.attacks + extras
    if order.moves and not order.attacks:
        model.spent.append(MOVE)
    if order.effect:
        give(battle, battle.ground, order.effect)


def volley(battle: Battle, table: Table[Order], waiting: Sequence[Model]) -> Flow[None]:
    """Gathers attacks for one handful, and stops where one of them could change the next."""
    strikes: list[Strike] = []
    for model in waiting[:VOLLEY]:
        if not model.shots:
            continue
        extra = next(
            ((at, it) for at, it in ready_abilities(battle, model) if it.title(at) == model.shots[0]), None
        )
        attack = extra[1].deed if extra else table.at(model.order).attack or plain_attack(battle, model)
        assert isinstance(attack, Attack)
        if attack.area and strikes:
            break
        if model.shots.pop(0) != ATTACK and not extra:
            continue
        aimed = yield from (aim(battle, model, attack) if attack.area else _aim(battle, table, model, attack))
        if aimed and extra:
            pay(model, *extra)
        elif (
            not extra and not (aimed and aimed[0].target.id in model.contact) and table.at(model.order).moves
        ):
            model.spent.append(MOVE)
        strikes += aimed
        if aimed and (attack.area or _must_land(battle, strikes)):
            break
    yield from resolve(battle, strikes)


def _must_land(battle: Battle, strikes: Sequence[Strike]) -> bool:
    """The last target may fall, or be changed by a wound."""
    target = strikes[-1].target
    touchy = any(When.WOUNDED in at.effect.on for at in own_effects(battle, target))
    return touchy or sum(strike.target is target for strike in strikes) >= target.wounds


def _aim(battle: Battle, table: Table[Order], model: Model, attack: Attack) -> Flow[list[Strike]]:
    inches = (yield from _lash(battle, model)) if attack.lash else reach(battle, attack.reach)
    targets = targets_of(battle, model)
    shamblers = [it for it in battle.horde if ATTACK in it.shots and _fights_close(battle, table, it)]
    options = [as_option(battle, target) for target in targets]
    options += [NOBODY_ELSE] * bool(shamblers and not inches) + [NOBODY] * (inches < ANY_RANGE or not targets)
    likely = likely_target(battle, model, targets)
    default = str(likely.id) if likely else "" if inches else NOBODY.id
    note = [at.effect.reminder for at in own_effects(battle, model) if at.effect.reminder]
    note += list(lures(battle).values())[:1] if model.is_tree else []
    if not attack.reach and actions_left(battle, model) < 2:
        note.append("One action: only if it did not move.")
    limit = f', in {inches}"' * (0 < inches < ANY_RANGE)
    title = f"{model.name} {'shoots' if attack.reach else 'attacks'} whom{limit}?"
    answer = yield from ask.choose(f"aim-{model.id}", title, options, default, note=note)
    for other in shamblers if answer == NOBODY_ELSE.id else ():
        other.shots = [shot for shot in other.shots if shot != ATTACK]
    strikes = [Strike(attack, model, target) for target in targets if str(target.id) == answer]
    if not strikes and not inches:
        model.target, model.contact = 0, []
    return strikes


def _fights_close(battle: Battle, table: Table[Order], model: Model) -> bool:
    attack = table.at(model.order).attack or plain_attack(battle, model)
    return attack.melee and not attack.lash


def _lash(battle: Battle, model: Model) -> Flow[int]:
    (inches,) = yield from roll_and_show(
        battle, "lash", f"Reach of {model.name}", 1, lambda dice: (f'{dice[0]}"', ())
    )
    return inches
