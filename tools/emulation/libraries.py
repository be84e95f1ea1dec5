"""Puts picamera2, the adapter and libraries from PyPI into a Debian root."""

import shutil
import sys
import tempfile
import tomllib
from collections.abc import Sequence
from pathlib import Path

from PIL import Image

from tools.emulation.cache import CHECKOUT, HERE
from tools.emulation.host import run

PYTHON = "3.13"  # Trixie's
SITE = f"usr/local/lib/python{PYTHON}/dist-packages"
ADAPTER = HERE / "adapter"  # a root has it at /opt/adapter
FROM_DEBIAN = "numpy-", "pillow-"
# Debian has no picamera2. Of what it asks for, these are needed to import it.
PICAMERA2_NEEDS = ["piexif", "simplejpeg", "videodev2"]
SIZES = [(160, 120), (320, 240), (640, 480), (800, 600), (1024, 768), (1280, 960)]


def project_needs() -> list[str]:
    project = tomllib.loads((CHECKOUT / "pyproject.toml").read_text())
    return project["project"]["dependencies"] + project["build-system"]["requires"]


def pip(*arguments: str | Path) -> None:
    run(sys.executable, "-m", "pip", "--disable-pip-version-check", *arguments, "--quiet", "--quiet")


def download(folder: Path, machine: str, wanted: Sequence[str]) -> None:
    """Fetches the wheels that suit Trixie on that processor."""
    platforms = [f"--platform=manylinux{tag}_{machine}" for tag in ("2014", "_2_28", "_2_34")]
    pip(
        "download", "--dest", folder, "--only-binary=:all:", f"--python-version={PYTHON}", *platforms, *wanted
    )


def install(site: Path, machine: str, more: Sequence[str]) -> None:
    """Installs picamera2 and `more`, by unzipping: pip installs only for the Python that it runs on."""
    with tempfile.TemporaryDirectory() as wheels:
        download(Path(wheels), machine, [*PICAMERA2_NEEDS, *more])
        # pidng is built for this machine, which does no harm: its C part is never loaded.
        pip("wheel", "--wheel-dir", wheels, "--no-deps", "picamera2", "pidng")
        for wheel in Path(wheels).iterdir():
            if not wheel.name.startswith(FROM_DEBIAN):
                shutil.unpack_archive(wheel, site, "zip")
    (site / "adapter.pth").write_text("/opt/adapter\nimport adapter_hook\n")


def add_virtual_camera(root: Path) -> None:
    folder = root / "usr/share/libcamera/pipeline/virtual"
    Image.new("RGB", (64, 48)).save(folder / "black.jpg")
    lines = ['"Virtual0":', '  model: "imx219"', "  frames:"]
    lines += [f'    path: "/{folder.relative_to(root)}/black.jpg"', "  supported_formats:"]
    lines += [f"  - {{width: {width}, height: {height}, frame_rates: [5, 120]}}" for width, height in SIZES]
    (folder / "virtual.yaml").write_text("\n".join(lines) + "\n")
