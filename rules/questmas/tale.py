"""Telling a story, a challenge at a time."""

from rules.core import ask
from rules.core.dice import Dice, d66
from rules.core.prompts import ACCEPT, Flow, Result
from rules.questmas import fallout, loot
from rules.questmas.heroes import PICK, pick_entry
from rules.questmas.rolls import judge_challenge
from rules.questmas.state import LOOT_USE, MOST_SKALDS, Hero, QuestmasNight, Skald, Story, WorstChallenge
from rules.questmas.tables import CHALLENGE, TIERS, tier_of


def challenge(night: QuestmasNight, story: Story, teller: Skald, hero: Hero) -> Flow[None]:
    kind = yield from _set_challenge(night, story, teller)
    title = f"{story.faced + 1}/{story.bid} {kind}"
    party = ", ".join(map(fallout.standing, hero.party))
    dice = yield from ask.throw("challenge", title, story.bid, note=[party])
    dice = yield from _judge(night, story, hero, title, kind, dice)
    story.faced += 1
    if night.worst is None or sum(dice) > night.worst.total:
        night.worst = WorstChallenge(sum(dice), hero.name, story.title)
    if LOOT_USE.of(night.rules) == "challenge":
        hero.used.clear()
    cost = tier_of(sum(dice)).fallout
    if cost < 0:
        yield from fallout.recover(hero)
    elif not (yield from fallout.suffer(hero, story, cost)):
        yield from _fall(night, story, teller, hero)
        return
    if story.faced == story.bid:
        yield from _triumph(night, story, teller, hero)


def _set_challenge(night: QuestmasNight, story: Story, teller: Skald) -> Flow[str]:
    setters = night.left_of(teller.seat)[:-1] or [teller]
    setter = setters[story.faced % len(setters)]
    title = f"Challenge {story.faced + 1} of {story.bid}"
    dice = yield from ask.throw_or("kind", title, 2, [PICK], note=[f"Set by {setter.name}"])
    if isinstance(dice, str):
        return (yield from pick_entry(CHALLENGE))
    kind = CHALLENGE.at(d66(dice))
    yield Result("kind", title, dice=dice, total=d66(dice), headline=kind, note=[f"Set by {setter.name}"])
    return kind


def _judge(night: QuestmasNight, story: Story, hero: Hero, title: str, kind: str, dice: Dice) -> Flow[Dice]:
    """Show a challenge's result until it is accepted, with loot on offer. Return the final dice."""
    while True:
        verdict = judge_challenge(dice)
        pieces = [] if tier_of(sum(dice)) is TIERS[0] else loot.ready_loot(hero)
        answer = yield Result(
            "verdict",
            title,
            dice=dice,
            total=verdict.total,
            headline=verdict.headline,
            note=verdict.note,
            options=[loot.offer(piece, dice) for piece in pieces],
            tale=f"{kind} in {story.title}: {hero.name} did {verdict.outcome}, with {verdict.total}.",
        )
        if answer == ACCEPT:
            return dice
        dice = yield from loot.use(loot.LOOT[answer], dice)
        if LOOT_USE.of(night.rules) == "ever":
            hero.loot[answer] = max(0, hero.loot[answer] - 1)
        else:
            hero.used[answer] = hero.used.get(answer, 0) + 1


def _triumph(night: QuestmasNight, story: Story, teller: Skald, hero: Hero) -> Flow[None]:
    note = [f"{hero.name} now has {hero.glory + story.bid}."]
    tale = f"{hero.name} saw {story.title} through, for {story.bid} glory."
    yield Result("glory", story.title, headline=f"+{story.bid} GLORY", note=note, tale=tale)
    hero.glory += story.bid
    hero.earned += story.bid
    hero.used.clear()
    for member in hero.party:
        member.fallout = 0
    _end_story(night, teller)


def _fall(night: QuestmasNight, story: Story, teller: Skald, hero: Hero) -> Flow[None]:
    note = ["No glory for this story. Say how it ended."]
    tale = f"{hero.name} fell in {story.title}."
    yield Result("career-over", hero.name, headline="CAREER OVER", note=note, tale=tale)
    teller.hero = None
    night.fallen = _worth_remembering([*night.fallen, hero])
    _end_story(night, teller)
    if (yield from ask.confirm("new-hero", f"A new hero for {teller.name}?")):
        night.unmade.append(teller.seat)


def _worth_remembering(fallen: list[Hero]) -> list[Hero]:
    """Keep only the fallen who could still be honoured, so that the state cannot grow for ever."""
    by_kept = sorted(fallen, key=lambda hero: -hero.glory)[: 2 * MOST_SKALDS]
    by_earned = sorted(fallen, key=lambda hero: -hero.earned)[: 2 * MOST_SKALDS]
    return [hero for hero in fallen if hero in by_kept or hero in by_earned]


def _end_story(night: QuestmasNight, teller: Skald) -> None:
    teller.told += 1
    night.story, night.resting = None, True
