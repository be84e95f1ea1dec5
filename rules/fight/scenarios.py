"""Every scenario, in the book's order after the free battle."""

from rules.fight.book import boss_scenarios as boss
from rules.fight.book import errand_scenarios as errand
from rules.fight.book.quick_scenarios import FREE_BATTLE, QUICK

SCENARIOS = {
    scenario.rules.id: scenario
    for scenario in (
        FREE_BATTLE,
        *QUICK,
        boss.BURN_THE_TREE_LORD,
        boss.TREE_STOOD_STILL,
        errand.SILENT_NIGHT,
        errand.MIDNIGHT_MASSACRE,
        errand.GIFT_GRENADE_RUN,
        errand.GRINCHWARDS,
        errand.TWELVE_ROUNDS,
        errand.SMASH_THE_STAR_BEARER,
        boss.WRATH,
    )
}
