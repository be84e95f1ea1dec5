"""What an attack is: its profile, one use of it on one target, and what that can set off."""

from collections.abc import Callable, Iterable
from dataclasses import dataclass
from enum import Enum, auto

from rules.core.prompts import Flow
from rules.fight.engine.trials import RollModifier
from rules.fight.state import Battle, Model


class Targets(Enum):
    """Whom an attack can be aimed at, or catch."""

    FOES = auto()
    TREES = auto()
    ANYONE = auto()


@dataclass(frozen=True)
class Rider:
    """A side effect of an attack, with the line that announces it."""

    text: str
    apply: Callable[[], object] = lambda: None
    face: int = 0  # only on this natural roll
    on_hit: bool = False
    on_miss: bool = False
    offer: str = ""  # an option's id, if the players choose whether it happens


Extras = Iterable[RollModifier | Rider]
StrikeHook = Callable[[Battle, "Strike"], Extras]


@dataclass(frozen=True)
class Attack:
    """An attack's profile: its strength, its range and whom it can hit."""

    name: str
    atk: int | None = None  # in place of the attacker's own
    reach: int = 0  # inches
    area: str = ""  # such as 'in the 2" blast'; {} is the reach
    whom: Targets = Targets.FOES
    wounds: int = 1
    lash: bool = False  # a die gives its reach
    needs_grim_voice: bool = False
    extras: StrikeHook | None = None  # its own modifiers and riders
    after: Callable[[Battle, list[Model]], Flow[None]] | None = None  # for those hit and still standing

    @property
    def melee(self) -> bool:
        return not self.reach and not self.area


@dataclass(frozen=True)
class Strike:
    """An attack on one target. When no model makes it, the attacker is `battle.ground`."""

    attack: Attack
    attacker: Model
    target: Model

    @property
    def touching(self) -> bool:
        """Whether the two models must be in base contact."""
        return self.attack.melee and not self.attack.lash and not self.attacker.is_ground
