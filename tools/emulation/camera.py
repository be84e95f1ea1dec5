"""Runs the tests marked `real_camera` on the real picamera2 and libcamera, at this machine's own speed."""

import subprocess
from collections.abc import Sequence
from pathlib import Path

from tools.emulation import libraries
from tools.emulation.cache import CHECKOUT, cached
from tools.emulation.host import inside
from tools.emulation.roots import native_root


def test(options: Sequence[str]) -> int:
    wanted = [*libraries.project_needs(), "pytest"]
    site = cached(
        "x86-libraries",
        (wanted, libraries.PICAMERA2_NEEDS),
        lambda folder: libraries.install(folder, "x86_64", wanted),
    )
    command = inside(
        native_root(),
        "env",
        f"--chdir={CHECKOUT}",
        f"PYTHONPATH={CHECKOUT}",
        "PYTHONPYCACHEPREFIX=/var/cache/python",  # nothing of root's is left in the checkout
        *("python3", "-m", "pytest", "-q", "-p", "no:cacheprovider", "-m", "real_camera"),
        *options,
        *_test_files(),
        shared={str(CHECKOUT): CHECKOUT, libraries.SITE: site, "/opt/adapter": libraries.ADAPTER},
    )
    return subprocess.run(command).returncode


def _test_files() -> list[Path]:
    """The devices' tests, and any that carry the marker. The rest may need what this root lacks."""
    tests = CHECKOUT / "tests"
    return [
        path
        for path in sorted(tests.rglob("test_*.py"))
        if path.is_relative_to(tests / "firmware/devices") or "mark.real_camera" in path.read_text()
    ]
