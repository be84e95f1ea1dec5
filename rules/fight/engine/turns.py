"""One action of a hero, or of a foe whose actions the players choose."""

from collections.abc import Iterator, Sequence

from rules.core import ask
from rules.core.prompts import Flow, Option
from rules.core.words import counted
from rules.fight.engine.aiming import aim, as_option, likely_target, pick_model, plain_attack, targets_of
from rules.fight.engine.attacks import meet, resolve
from rules.fight.engine.effects import (
    Context,
    Flag,
    effects_on,
    has_flag,
    own_effects,
    parts_in,
    parts_on,
    use_up,
)
from rules.fight.engine.models import KINDS, actions_left, end_turn, move_of, name_and_wounds, reach, turns_of
from rules.fight.engine.parts import Ability, Approached, Reminder
from rules.fight.engine.rolling import check
from rules.fight.engine.strikes import Attack, Strike
from rules.fight.state import ATTACK, MOVE, Battle, Model

OTHER_TARGET, CLIP = Option("target", "Attack another"), Option("terrain", "Move, clipping terrain")
SWITCH = "switch"
OTHER_HERO, OTHER_FOE = Option(SWITCH, "Another hero"), Option(SWITCH, "Another foe")
ALL_DONE, DONE = Option("all-done", "End every hero's turn"), Option("done", "End turn")
COSTS = {0: " (free)", 2: " (2)"}  # one action goes without saying


def take_action(battle: Battle, waiting: Sequence[Model]) -> Flow[None]:
    """Ask what the active model does, and do it. The likeliest choice is first, and End turn is last."""
    actor = next((model for model in waiting if model.id == battle.active), waiting[0])
    others = [model for model in waiting if model is not actor]
    attack = plain_attack(battle, actor)
    targets = targets_of(battle, actor) if can(battle, actor, ATTACK) else []
    likely = likely_target(battle, actor, targets) or next(iter(targets), None)
    abilities = {ability.option_id(ctx): (ctx, ability) for ctx, ability in ready_abilities(battle, actor)}
    options = [Option(ATTACK, f"Attack {name_and_wounds(likely)}")] if likely else []
    if len(targets) > 1:
        options.append(OTHER_TARGET)
    options += [Option(id, _wording(*pair)) for id, pair in abilities.items()]
    options += _moves(battle, actor)
    if others:
        options += [OTHER_HERO, ALL_DONE] if actor.is_hero else [OTHER_FOE]
    left = actions_left(battle, actor, attacking=True)
    note = [reminder.text for reminder in parts_on(battle, actor, Reminder)]
    title = f"{name_and_wounds(actor)}: {counted(left, 'action')}"
    answer = yield from ask.choose(f"turn-{actor.id}", title, [*options, DONE], note=note)
    if battle.active != actor.id or len(actor.spent) + left > 2:  # there has been time for a move
        actor.answered = []
    battle.active = actor.id
    if answer in abilities:
        yield from use(actor, *abilities[answer])
    elif answer == ATTACK and likely:
        yield from _attack(battle, Strike(attack, actor, likely))
    elif answer == OTHER_TARGET.id:
        rest = [target for target in targets if target is not likely]
        target = yield from pick_model(f"{actor.name} attacks whom?", rest)
        yield from _attack(battle, Strike(attack, actor, target))
    elif answer in (MOVE, CLIP.id):
        yield from _move(battle, actor, clipping=answer == CLIP.id)
    elif answer == SWITCH:
        battle.active = (yield from pick_model("Who acts now?", others)).id
    else:
        for model in waiting if answer == ALL_DONE.id else [actor]:
            end_turn(battle, model)


def can(battle: Battle, model: Model, action: str, cost: int = 1) -> bool:
    """Say whether a model can still take an action. Only Attack may be repeated in a turn."""
    if action == ATTACK:
        return actions_left(battle, model, attacking=True) >= cost
    if action == MOVE and not move_of(battle, model):
        return False
    fresh = model.spent.count(action) < turns_of(battle, model) * cost
    return not cost or (fresh and actions_left(battle, model) >= cost)


def ready_abilities(battle: Battle, actor: Model) -> Iterator[tuple[Context, Ability]]:
    """Yield the abilities that a model could use now."""
    offered = [(ctx, it) for ctx, it in parts_in(effects_on(battle, actor), Ability) if not it.for_friends]
    if actor.is_hero:
        theirs = [ctx for hero in battle.heroes if hero is not actor for ctx in own_effects(battle, hero)]
        offered += [(ctx, it) for ctx, it in parts_in(theirs, Ability) if it.for_friends]
    for ctx, ability in offered:
        if (
            (ctx.held.uses or not ability.limited)
            and (ctx.held.ready <= battle.round or not ability.every)
            and ability.only_if(ctx)
            and can(battle, actor, ability.counts_as(ctx), ability.cost)
            and not _is_a_special_too_many(battle, actor, ability.counts_as(ctx))
            and (not isinstance(ability.does, Attack) or targets_of(battle, actor, ability.does.whom))
        ):
            yield ctx, ability


def _is_a_special_too_many(battle: Battle, actor: Model, action: str) -> bool:
    """Say whether an action is one of the model's Specials, of which it has used one this turn."""
    specials = {effect.id for effect in KINDS[actor.kind].effects}
    return action in specials and sum(each in specials for each in actor.spent) >= turns_of(battle, actor)


def use(actor: Model, ctx: Context, ability: Ability) -> Flow[None]:
    """Use an ability, and pay for it unless it did nothing."""
    if isinstance(ability.does, Attack):
        if strikes := (yield from aim(ctx.battle, actor, ability.does)):
            yield from resolve(ctx.battle, strikes)
            pay(actor, ctx, ability)
    elif (flow := ability.does(ctx)) is None or (yield from flow) is not False:
        pay(actor, ctx, ability)


def pay(actor: Model, ctx: Context, ability: Ability) -> None:
    """Spend an ability's actions, and start its wait or take one of its uses."""
    actor.spent += [ability.counts_as(ctx)] * ability.cost
    if ability.every:
        ctx.held.ready = ctx.battle.round + ability.every
    if ability.limited:
        use_up(ctx)


def _wording(ctx: Context, ability: Ability) -> str:
    inches = reach(ctx.battle, ability.does.reach) if isinstance(ability.does, Attack) else 0
    title = f'{ability.title(ctx)} {inches}"' if inches else ability.title(ctx)
    return title + COSTS.get(ability.cost, "")


def _moves(battle: Battle, actor: Model) -> list[Option]:
    if not can(battle, actor, MOVE):
        return []
    move = Option(MOVE, f'Move {move_of(battle, actor)}"')
    return [move, CLIP] if actor.is_hero and not has_flag(battle, actor, Flag.SURE_FOOTED) else [move]


def _on_approach(battle: Battle, model: Model) -> list[tuple[Context, Approached]]:
    """Return what a model does to a hero who moves into melee with it."""
    return parts_in(own_effects(battle, model), Approached)


def _move(battle: Battle, actor: Model, clipping: bool) -> Flow[None]:
    actor.spent.append(MOVE)
    actor.contact = []
    if clipping and (
        yield from check(battle, "Terrain", [actor], 2, failing="loses an action", needs_grim_voice=True)
    ):
        actor.lost += 1
    if reacting := [model for model in battle.horde if actor.is_hero and _on_approach(battle, model)]:
        options = [Option("no", "No"), *map(as_option, reacting)]
        answer = yield from ask.choose("closing", "Into melee with one of these?", options)
        for model in reacting:
            if str(model.id) == answer:
                yield from _enter_melee(battle, actor, model)


def _enter_melee(battle: Battle, actor: Model, foe: Model) -> Flow[None]:
    meet(actor, foe)
    for ctx, approached in _on_approach(battle, foe):
        yield from approached.handler(ctx, actor)


def _attack(battle: Battle, strike: Strike) -> Flow[None]:
    """Make a basic attack. Moves need not be entered, so first ask about one that would matter."""
    actor, foe = strike.attacker, strike.target
    if (
        actor.is_hero
        and foe.id not in actor.contact
        and can(battle, actor, MOVE)
        and (reactions := _on_approach(battle, foe))
    ):
        question = f"Did {actor.name} move in on {foe.name} this turn?"
        if (yield from ask.confirm("closing", question, note=[f"It is a {reactions[0][0].effect.name}."])):
            actor.spent.append(MOVE)
            yield from _enter_melee(battle, actor, foe)
            actor.target = foe.id
            if not can(battle, actor, ATTACK):
                return
    yield from resolve(battle, [strike])
    actor.spent.append(ATTACK)
