"""Makes the enclosure's files and picture from enclosure/yuletray.scad. Needs openscad, xvfb and xauth."""

import hashlib
import json
import re
import subprocess
import tempfile
from pathlib import Path

from PIL import Image

ROOT = Path(__file__).parent.parent
FOLDER = ROOT / "enclosure"
SOURCE = FOLDER / "yuletray.scad"
CAMERAS = "2", "3", "3-wide"
PRINTED = {"printed": True, "camera": "3", "floor_width": 160, "floor_depth": 120}  # fits a 256 mm bed


def openscad(out: Path, *flags: str, **values: object) -> dict[str, object]:
    """Returns the dimensions that the model worked out."""
    out.parent.mkdir(exist_ok=True)
    defines = [f"-D{name}={json.dumps(value)}" for name, value in values.items()]
    display = ["xvfb-run", "-a"] if out.suffix == ".png" else []
    command = [*display, "openscad", "--hardwarnings", "-o", out, *flags, *defines, SOURCE]
    said = subprocess.run(command, check=True, capture_output=True, text=True).stderr
    return dict(json.loads(re.findall(r"ECHO: dimensions = (.*)", said)[0]))


def draw(path: Path) -> None:
    with tempfile.TemporaryDirectory() as scratch:
        large = Path(scratch, "large.png")
        openscad(large, "--imgsize=1800,1800", "--camera=0,0,185,70,0,62,1380", "--colorscheme=Tomorrow")
        Image.open(large).convert("RGB").reduce(2).save(path, optimize=True)


if __name__ == "__main__":
    builds = {}
    for camera in CAMERAS:
        for kind in "svg", "dxf":
            sizes = openscad(FOLDER / "laser" / f"camera-{camera}.{kind}", part="sheet", camera=camera)
            openscad(FOLDER / "laser" / f"floor.{kind}", part="floor")
        builds[f"laser/camera-{camera}"] = {"camera": camera, **sizes}
    for part in "body", "shelf", "lid", "rim":
        sizes = openscad(FOLDER / "print" / f"{part}.stl", "--export-format=binstl", part=part, **PRINTED)
    builds["print/"] = {"camera": PRINTED["camera"], **sizes}
    lines = [f'  "source": "{hashlib.sha256(SOURCE.read_bytes()).hexdigest()}"']
    lines += [f'  "{name}": {json.dumps(build)}' for name, build in builds.items()]
    (FOLDER / "dimensions.json").write_text("{\n" + ",\n".join(lines) + "\n}\n")
    draw(ROOT / "docs" / "pictures" / "enclosure.png")
