"""Makes the enclosure's files and pictures from enclosure/yuletray.scad. Needs openscad, xvfb and xauth.

Rendering is slow, so a file is made again only if it is missing or its shape has changed.
"""

import hashlib
import json
import re
import subprocess
import tempfile
from collections.abc import Iterator
from pathlib import Path

from PIL import Image

ROOT = Path(__file__).parent.parent
FOLDER = ROOT / "enclosure"
SOURCE = FOLDER / "yuletray.scad"
SHAPES = FOLDER / "shapes.json"  # for each file, a hash of what it was made from

Values = dict[str, object]
SMALL: Values = {"camera": "3-wide", "floor_width": 140, "floor_depth": 105, "strip_depth": 40}
BUILDS: dict[str, Values] = {
    "laser/small": SMALL,
    "print/small/": SMALL | {"printed": True},
    "laser/camera-2": {"camera": "2"},
    "laser/camera-3": {"camera": "3"},
    "laser/camera-3-wide": {"camera": "3-wide"},
    "print/": {"camera": "3", "floor_width": 160, "floor_depth": 120, "printed": True},  # fits a 256 mm bed
}
PANES: dict[str, Values] = {"laser/floor": {}, "laser/small-floor": SMALL}
PICTURES: dict[str, tuple[Values, str]] = {
    "enclosure.png": ({}, "0,0,185,70,0,62,1380"),
    "enclosure-small.png": (SMALL, "0,0,118,70,0,62,1050"),
}


def openscad(out: Path, values: Values, *flags: str) -> Values:
    """Returns the dimensions that the model worked out."""
    defines = [f"-D{name}={json.dumps(value)}" for name, value in values.items()]
    display = ["xvfb-run", "-a"] if out.suffix == ".png" else []
    command = [*display, "openscad", "--hardwarnings", "-o", out, *flags, *defines, SOURCE]
    said = subprocess.run(command, check=True, capture_output=True, text=True).stderr
    return dict(json.loads(re.findall(r"ECHO: dimensions = (.*)", said)[0]))


def outline(values: Values) -> tuple[str, Values]:
    """The tree of shapes, which OpenSCAD gives without rendering it, and the dimensions."""
    with tempfile.TemporaryDirectory() as scratch:
        dimensions = openscad(tree := Path(scratch, "tree.csg"), values)
        return tree.read_text(), dimensions


def outputs() -> Iterator[tuple[Path, Values, list[str]]]:
    """Each file, with the model's values and OpenSCAD's flags for it."""
    flat = {name: values | {"part": "floor"} for name, values in PANES.items()}
    for name, values in BUILDS.items():
        if values.get("printed"):
            for part in "body", "shelf", "lid", "rim":
                yield FOLDER / name / f"{part}.stl", values | {"part": part}, ["--export-format=binstl"]
        else:
            flat[name] = values | {"part": "sheet"}
    for name, values in flat.items():
        for kind in "svg", "dxf":
            yield FOLDER / f"{name}.{kind}", values, []
    for name, (values, eye) in PICTURES.items():
        flags = ["--imgsize=1800,1800", f"--camera={eye}", "--colorscheme=Tomorrow"]
        yield ROOT / "docs" / "pictures" / name, values, flags


def shape_of(values: Values, flags: list[str]) -> str:
    return hashlib.sha256(" ".join([outline(values)[0], *flags]).encode()).hexdigest()[:16]


def make(path: Path, values: Values, flags: list[str]) -> None:
    path.parent.mkdir(exist_ok=True)
    openscad(path, values, *flags)
    if path.suffix == ".png":  # drawn at twice the size, for smooth edges
        Image.open(path).convert("RGB").reduce(2).save(path, optimize=True)


def write_dimensions() -> None:
    lines = [f'  "source": "{hashlib.sha256(SOURCE.read_bytes()).hexdigest()}"']
    for name, values in BUILDS.items():
        lines.append(f'  "{name}": {json.dumps({"camera": values["camera"], **outline(values)[1]})}')
    (FOLDER / "dimensions.json").write_text("{\n" + ",\n".join(lines) + "\n}\n")


def main() -> None:
    before, shapes = json.loads(SHAPES.read_text()), {}
    for path, values, flags in outputs():
        name = path.relative_to(ROOT).as_posix()
        shapes[name] = shape_of(values, flags)
        if shapes[name] != before.get(name) or not path.exists():
            print(f"Making {name}", flush=True)
            make(path, values, flags)
    SHAPES.write_text(json.dumps(shapes, indent=2) + "\n")
    write_dimensions()


if __name__ == "__main__":
    main()
