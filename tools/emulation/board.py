"""The emulated board: QEMU, and a kernel with simulated pins and an I2C bus."""

from pathlib import Path

from tools.emulation.cache import HERE, cached, contents
from tools.emulation.host import inside, run
from tools.emulation.roots import arm_root, tools_root

# A Zero 2 W's core and memory. One core of its four, so that instructions can be counted.
BOARD = ["-M", "virt", "-cpu", "cortex-a53", "-smp", "1", "-m", "512", "-nodefaults", "-display", "none"]


def boot_files() -> Path:
    def build(out: Path) -> None:
        shared = {"/out": out, "/arm": arm_root(), "/opt/boot": HERE / "boot"}
        run(*inside(tools_root(), "sh", "/opt/boot/build.sh", *BOARD, shared=shared))

    return cached("boot", (BOARD, contents(HERE / "boot")), build)
