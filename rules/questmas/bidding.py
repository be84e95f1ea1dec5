"""Offering a story, and bidding for it."""

from functools import partial

from rules.core import ask
from rules.core.prompts import Flow, Option, Result
from rules.questmas.heroes import PICK, entries_rolled, pick_entries
from rules.questmas.odds import bid_odds
from rules.questmas.state import BIDDING, Hero, QuestmasNight, Skald, Story
from rules.questmas.tables import ADJECTIVE, BIDS, NOUN

OPENING_BID, HIGHEST_BID = BIDS[0], BIDS[-1]


def offer_story(night: QuestmasNight) -> Flow[None]:
    offerer = next(skald for skald in night.left_of(night.offerer) if skald.hero)
    title = f"{offerer.name} offers"
    dice = yield from ask.throw_or("title", title, 4, [PICK], note=["For the story's title"])
    if isinstance(dice, str):
        name = "The " + " ".join((yield from pick_entries([ADJECTIVE, NOUN])))
    else:
        name = "The " + " ".join(entries_rolled([ADJECTIVE, NOUN], dice))
        yield Result("title", title, dice=dice, headline=name, note=["Whose tale was that?"])
    night.offerer, night.story = offerer.seat, Story(name)


def bid_for(night: QuestmasNight, story: Story) -> Flow[None]:
    *rivals, offerer = bidders = [(each, each.hero) for each in night.left_of(night.offerer) if each.hero]
    if rivals and BIDDING.of(night.rules) == "turns":
        winner, story.bid = yield from _turn_by_turn(bidders)
    else:
        note = [f"Bid aloud. {offerer[0].name} opens at {OPENING_BID}."]
        winner, hero = yield from ask.pick(
            "winner",
            "Who won the bid?",
            [offerer, *rivals],
            lambda it: Option(str(it[0].seat), it[0].name),
            note=note,
        )
        least = OPENING_BID if winner is offerer[0] else OPENING_BID + 1
        odds = partial(bid_odds, hero)
        story.bid = yield from ask.number(
            "bid", f"Bid of {winner.name}", least, HIGHEST_BID, least, odds_at=odds
        )
    story.teller = winner.seat
    yield Result(
        "claimed",
        story.title,
        headline=f"{story.bid} dice",
        note=[f"{winner.name} sets out. Say what for, and how."],
        tale=f"{winner.name} claimed {story.title} with a bid of {story.bid}.",
    )


def _turn_by_turn(bidders: list[tuple[Skald, Hero]]) -> Flow[tuple[Skald, int]]:
    """Take bids in turn, and return the winner and the bid.

    The offerer, who comes last, holds the opening bid. Passing puts nobody out.
    """
    leader, bid, turn = bidders[-1][0], OPENING_BID, 0
    while bid < HIGHEST_BID and (bidder := bidders[turn % len(bidders)])[0] is not leader:
        skald, hero = bidder
        options = [
            Option("pass", "Pass"),
            *(Option(str(n), f"Bid {n}") for n in range(bid + 1, HIGHEST_BID + 1)),
        ]
        note = [f"{leader.name} bids {bid}."]
        odds = f"At {bid + 1}: {bid_odds(hero, bid + 1)}"
        answer = yield from ask.choose(f"raise-{skald.seat}", f"{skald.name}?", options, note=note, odds=odds)
        if answer != "pass":
            leader, bid = skald, int(answer)
        turn += 1
    return leader, bid
