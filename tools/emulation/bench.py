"""What the tray costs on the guest, in instructions and in memory."""

import json
import tempfile
from collections.abc import Iterator
from pathlib import Path
from statistics import mean

from tests.vision.recorded import RECORDINGS, calibration_of
from tools.bench.camera import BUILDS, recorded
from tools.bench.rows import Row
from tools.emulation.cache import HERE
from tools.emulation.count import count

READ, STILL_FRAME, MEGABYTES = 40, 3, 200  # the targets; the first two in millions of instructions


def seeing() -> Iterator[Row]:
    """Reading and watching, each on its own."""
    handfuls = [file for file, truth in recorded(".jpg") if len(truth.get("values", ())) >= 8]
    names = [str(file.relative_to(RECORDINGS)) for file in handfuls]
    with tempfile.TemporaryDirectory() as name:
        folder = Path(name)
        for rig in {"r204", *(file.parent.name for file in handfuls)}:
            (folder / rig).write_text(calibration_of(rig).to_json())
        found = json.loads(count(HERE / "seeing.py", [folder.name, *names], [folder]))
    still = found["still"]
    yield Row(
        "a still tray, per 1024x768 frame", f"{still:.1f} million", f"{STILL_FRAME}", still <= STILL_FRAME
    )
    for build, rigs in BUILDS.items():
        reads = [found[name] for name in names if name.startswith(rigs)]
        text = f"{mean(reads):.0f} million ({', '.join(f'{read:.0f}' for read in reads)})"
        yield Row(f"a calibrated read of 8 to 10 dice, {build} builds", text, f"{READ}", max(reads) <= READ)
    yield Row("a 640x480 blink pair of 2 dice, harsh build", f"{found['pair']:.0f} million")


PARTS = [seeing]


def report(wanted: list[str]) -> None:
    print("| Measure | Found | Target | Met |\n|---|---|---|---|", flush=True)
    for part in PARTS:
        if part.__name__ in wanted or not wanted:
            for row in part():
                met = "" if not row.target else "yes" if row.met else "**no**"
                print(f"| {row.measure} | {row.found} | {row.target} | {met} |", flush=True)
