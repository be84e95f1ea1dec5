"""Who is in melee with whom. Targets, auras and blasts are guessed from it."""

from rules.fight.state import Battle, Model


def meet(one: Model, other: Model) -> None:
    """Record that two models are in melee. Each forgets any target that is further off."""
    for model, foe in ((one, other), (other, one)):
        model.contact = [foe.id, *(id for id in model.contact if id != foe.id)]
        model.noes = [key for key in model.noes if not key.startswith(f"near-{foe.id}-")]
        if model.target not in model.contact:
            model.target = foe.id


def break_away(battle: Battle, model: Model) -> None:
    """Record that a model has moved out of melee."""
    for foe in engaged_with(battle, model):
        foe.contact = [id for id in foe.contact if id != model.id]
    model.contact = []


def engaged_with(battle: Battle, model: Model) -> list[Model]:
    return [foe for id in model.contact if (foe := battle.model(id)) and foe.standing]
