"""One action of a hero, or of a foe whose actions the players choose."""

from collections.abc import Iterator, Sequence

from rules.core import ask
from rules.core.prompts import Flow, Option
from rules.core.words import counted
from rules.fight.engine.aiming import aim, as_option, likely_target, pick_model, plain_attack, targets_of
from rules.fight.engine.attacks import meet, resolve
from rules.fight.engine.effects import (
    ATTACK,
    MOVE,
    Ability,
    Attack,
    Context,
    Flag,
    Strike,
    effects_on,
    flagged,
    own_effects,
    use_up,
)
from rules.fight.engine.models import actions_left, end_turn, move_of, reach, turns_of, with_wounds
from rules.fight.engine.rolling import check
from rules.fight.state import Battle, Model

AGAIN, OTHER_TARGET = "attack", Option("target", "Attack another")
WALK, CLIP = "move", Option("terrain", "Move, clipping terrain")
SWITCH, ALL_DONE, DONE = "switch", Option("all-done", "End every hero's turn"), Option("done", "End turn")


def take_action(battle: Battle, waiting: Sequence[Model]) -> Flow[None]:
    """The likeliest choice is first, and ending the turn is last, one press up."""
    me = next((model for model in waiting if model.id == battle.active), waiting[0])
    others = [model for model in waiting if model is not me]
    attack = plain_attack(battle, me)
    targets = targets_of(battle, me) if can(battle, me, ATTACK) else []
    likely = likely_target(battle, me, targets) or next(iter(targets), None)
    abilities = {ability.option_id(at): (at, ability) for at, ability in ready_abilities(battle, me)}
    options = [Option(AGAIN, f"Attack {with_wounds(likely)}")] if likely else []
    options += [OTHER_TARGET] * (len(targets) > 1)
    options += [Option(name, _wording(*pair)) for name, pair in abilities.items()]
    options += _moves(battle, me)
    if others:
        options += [Option(SWITCH, "Another hero" if me.is_hero else "Another foe"), *[ALL_DONE] * me.is_hero]
    left = actions_left(battle, me, attacking=True)
    note = [at.effect.reminder for at in effects_on(battle, me) if at.effect.reminder]
    title = f"{with_wounds(me)}: {counted(left, 'action')}"
    answer = yield from ask.choose(f"turn-{me.id}", title, [*options, DONE], note=note)
    if battle.active != me.id or len(me.spent) + left > 2:  # there has been time for a move
        me.answered = []
    battle.active = me.id
    if answer in abilities:
        yield from use(me, *abilities[answer])
    elif answer == AGAIN and likely:
        yield from _attack(battle, Strike(attack, me, likely))
    elif answer == OTHER_TARGET.id:
        rest = [target for target in targets if target is not likely]
        target = yield from pick_model(f"{me.name} attacks whom?", rest)
        yield from _attack(battle, Strike(attack, me, target))
    elif answer in (WALK, CLIP.id):
        yield from _move(battle, me, clipping=answer == CLIP.id)
    elif answer == SWITCH:
        battle.active = (yield from pick_model("Who acts now?", others)).id
    else:
        for model in waiting if answer == ALL_DONE.id else [me]:
            end_turn(battle, model)


def can(battle: Battle, model: Model, action: str, cost: int = 1) -> bool:
    """Only Attack may be repeated in a turn."""
    if action == ATTACK:
        return actions_left(battle, model, attacking=True) >= cost
    if action == MOVE and not move_of(battle, model):
        return False
    fresh = model.spent.count(action) < turns_of(battle, model) * cost
    return not cost or (fresh and actions_left(battle, model) >= cost)


def ready_abilities(battle: Battle, me: Model) -> Iterator[tuple[Context, Ability]]:
    offered = [(at, it) for at in effects_on(battle, me) for it in at.effect.abilities if not it.favour]
    for friend in battle.heroes if me.is_hero else ():
        theirs = own_effects(battle, friend) if friend is not me else []
        offered += [(at, it) for at in theirs for it in at.effect.abilities if it.favour]
    for at, ability in offered:
        if (
            (at.held.uses or not ability.limited)
            and (at.held.ready <= battle.round or not ability.every)
            and ability.when(at)
            and can(battle, me, ability.counts_as(at), ability.cost)
            and (not isinstance(ability.deed, Attack) or targets_of(battle, me, ability.deed.whom))
        ):
            yield at, ability


def use(me: Model, at: Context, ability: Ability) -> Flow[None]:
    if isinstance(ability.deed, Attack):
        if strikes := (yield from aim(at.battle, me, ability.deed)):
            yield from resolve(at.battle, strikes)
            pay(me, at, ability)
    elif (flow := ability.deed(at)) is None or (yield from flow) is not False:
        pay(me, at, ability)


def pay(me: Model, at: Context, ability: Ability) -> None:
    me.spent += [ability.counts_as(at)] * ability.cost
    if ability.every:
        at.held.ready = at.battle.round + ability.every
    if ability.limited:
        use_up(at)


def _wording(at: Context, ability: Ability) -> str:
    inches = reach(at.battle, ability.deed.reach) if isinstance(ability.deed, Attack) else 0
    return ability.title(at) + f' {inches}"' * bool(inches) + {0: " (free)", 2: " (2)"}.get(ability.cost, "")


def _moves(battle: Battle, me: Model) -> list[Option]:
    if not can(battle, me, MOVE):
        return []
    trips = me.is_hero and not flagged(battle, me, Flag.SURE_FOOTED)
    return [Option(WALK, f'Move {move_of(battle, me)}"'), *[CLIP] * trips]


def _wary(battle: Battle, model: Model) -> list[Context]:
    """Its effects that meet a hero entering melee."""
    return [at for at in own_effects(battle, model) if at.effect.approached]


def _move(battle: Battle, me: Model, clipping: bool) -> Flow[None]:
    me.spent.append(MOVE)
    me.contact = []
    if clipping and (yield from check(battle, "Terrain", [me], 2, failing="loses an action", silly=True)):
        me.lost += 1
    if wary := [model for model in battle.horde if me.is_hero and _wary(battle, model)]:
        options = [Option("no", "No"), *map(as_option, wary)]
        answer = yield from ask.choose("closing", "Into melee with one of these?", options)
        for model in wary:
            if str(model.id) == answer:
                yield from _enter_melee(battle, me, model)


def _enter_melee(battle: Battle, me: Model, foe: Model) -> Flow[None]:
    meet(me, foe)
    for at in _wary(battle, foe):
        assert at.effect.approached
        yield from at.effect.approached(at, me)


def _attack(battle: Battle, strike: Strike) -> Flow[None]:
    """A move need not be entered, so one that matters is asked about here."""
    me, foe = strike.attacker, strike.target
    if me.is_hero and foe.id not in me.contact and can(battle, me, MOVE) and (wary := _wary(battle, foe)):
        question = f"Did {me.name} move in on {foe.name} this turn?"
        if (yield from ask.confirm("closing", question, note=[f"It is a {wary[0].effect.name}."])):
            me.spent.append(MOVE)
            yield from _enter_melee(battle, me, foe)
            me.target = foe.id
            if not can(battle, me, ATTACK):
                return
    yield from resolve(battle, [strike])
    me.spent.append(ATTACK)
