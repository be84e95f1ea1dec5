"""Which of a reading's risks came true, by the labels of the generated roll."""

from tools.train import rolls
from tools.train.examples import COCKED, KIND, LEAN, TOKEN
from vision import networks as nets
from vision.arrays import Floats
from vision.inspector import LOGO, NOTHING, Find
from vision.places import shows_a_face
from vision.reading import Mount
from vision.risks import Cause, Risk
from vision.search import Findings

PLAIN_LEAN = {Mount.UNDER: 22, Mount.OVER: 38}  # degrees; less is no error, unless it changes the number


def came_true(risk: Risk, findings: Findings, roll: rolls.GeneratedRoll) -> bool:
    if risk.cause is Cause.HAND:
        return roll.kind == "hand"
    if risk.cause is Cause.UNSEEN:
        return any(stands_for(die, findings) is None for die in roll.labels if die[KIND] != TOKEN)
    label = label_of(risk.find, roll.labels)
    if risk.cause is Cause.MISSED:
        return label is not None and stands_for(label, findings) is risk.find
    if label is None:
        return risk.cause in (Cause.MIRRORED, Cause.PHANTOM)
    return risk.cause is fault_in(risk.find, label, findings.mount)


def label_of(find: Find, labels: Floats) -> Floats | None:
    """A die that leans is seen farther from the middle of its lowest face than a flat one."""
    x, y = find.face.x, find.face.y
    for candidates, reach in (labels, 0.5), (labels[labels[:, LEAN] > COCKED], 1.3), (labels, 0.8):
        if (label := rolls.label_at(candidates, x, y, reach)) is not None:
            return label
    return None


def fault_in(find: Find, label: Floats, mount: Mount) -> Cause | None:
    """What is wrong with a die as it was read, if anything."""
    if label[KIND] in (nets.ODD, TOKEN):
        return Cause.NO_D6
    right = label[KIND] == nets.LOGO if find.kind == LOGO else rolls.number_of(label) == find.face.number
    if label[LEAN] > (PLAIN_LEAN[mount] if right else COCKED):
        return Cause.COCKED
    if label[LEAN] < COCKED and rolls.label_at(label[None], find.face.x, find.face.y) is None:
        return Cause.PHANTOM
    return None if right else Cause.MISREAD


def stands_for(label: Floats, findings: Findings) -> Find | None:
    """The one find that should draw a question to this thing. The others are only glimpses of its edges."""
    near = [find for find in findings.finds if label_of(find, label[None]) is not None]
    return max(near, key=lambda find: (shows_a_face(find), -find.chances[NOTHING]), default=None)
