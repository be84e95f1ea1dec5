"""A brawl: who is in it, in what order they act, and how it ends."""

from rules.core import ask
from rules.core.prompts import Flow, Option, Result
from rules.core.words import listed
from rules.lads.sheets import turn_order
from rules.lads.state import Brawl, Character, Fighter, Lad, Night, named
from rules.lads.trials import open_roll, score
from rules.lads.village import villager_for, villager_options

READY = Option("ready", "That is everyone")


def muster(night: Night) -> Flow[None]:
    """Starts a brawl, or brings more into the one that is on."""
    starting, brawl = night.brawl is None, night.brawl or Brawl()
    night.brawl, night.task = brawl, None
    if idle := [lad for lad in night.lads if not night.fighter(lad)]:
        options = list(map(named, idle))
        everyone = [option.id for option in options] if starting else []
        count = range(starting, len(idle) + 1)
        ticked = yield from ask.several("brawlers", "Which Lads brawl?", options, everyone, count)
        brawl.fighters += [Fighter(int(each)) for each in ticked]
    while options := villager_options(night):
        opposed = any(map(night.fighter, night.villagers))
        ready = [READY] * (len(brawl.fighters) > 1)
        title, options = ("Anyone else?", ready + options) if opposed else ("Against whom?", options + ready)
        if (answer := (yield from ask.choose("opponent", title, options))) == READY.id:
            break
        brawl.fighters.append(Fighter((yield from villager_for(night, answer)).id))
    brawl.two_sided = len({isinstance(who, Lad) for who in standing(night, brawl)}) > 1
    brawl.announced = False


def standing(night: Night, brawl: Brawl) -> list[Character]:
    return [who for who in map(night.who, brawl.in_order) if who.hp]


def is_decided(night: Night, brawl: Brawl) -> bool:
    left = standing(night, brawl)
    return len(left) < 2 or (brawl.two_sided and len({isinstance(who, Lad) for who in left}) < 2)


def unplaced(night: Night, brawl: Brawl) -> Fighter | None:
    """The next who must throw for turn order: one whose rolls so far do not set them apart."""
    fighters = [fighter for fighter in brawl.fighters if night.who(fighter).hp]
    tied = [
        fighter
        for fighter in fighters
        if any(
            other is not fighter and other.order[: len(fighter.order)] == fighter.order for other in fighters
        )
    ]
    return min(tied, key=lambda fighter: len(fighter.order), default=None)


def roll_for_order(night: Night, brawl: Brawl, fighter: Fighter) -> Flow[None]:
    who, deed = night.who(fighter), "tie-break" if fighter.order else "turn order"

    def better() -> str:
        return max("skulk", "skill", key=lambda ability: who.scores[ability])

    dice = yield from ask.throw("order", f"{who.name}: {deed}", 2, note=[str(score(who, better()))])
    total = yield from open_roll(night, who, "order", deed, [better()], dice, "Speed {}")
    fighter.order.append(total)
    brawl.announced = False


def announce(night: Night, brawl: Brawl) -> Flow[None]:
    tale = f"{listed(who.name for who in standing(night, brawl))} came to blows."
    yield Result("turn-order", "Turn order", note=turn_order(night, brawl), tale=tale)
    brawl.announced = True


def whose_turn(night: Night, brawl: Brawl) -> Fighter:
    """Starts a new round if all who can act have."""
    able = [fighter for fighter in brawl.in_order if night.who(fighter).hp]
    if all(fighter.acted for fighter in able):
        for fighter in brawl.fighters:
            fighter.acted = False
    return next(fighter for fighter in able if not fighter.acted)


def finish(night: Night) -> Flow[None]:
    out = [who.name for who in night.characters if not who.hp]
    note = (
        f"{listed(out)} {'wakes' if len(out) == 1 else 'wake'} with 1 HP." if out else "Nobody is out cold."
    )
    yield Result("brawl-over", "The brawl", headline="IS OVER", note=[note])
    night.brawl = None
    for who in night.characters:
        who.hp = max(1, who.hp)
