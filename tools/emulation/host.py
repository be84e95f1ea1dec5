"""What the emulation needs of this machine, and how it runs a program inside another Debian."""

import os
import platform
import shlex
import shutil
import subprocess
from collections.abc import Mapping
from pathlib import Path

PROGRAMS = {"mmdebstrap": "mmdebstrap", "unshare": "util-linux", "mke2fs": "e2fsprogs"}
KEYRING = Path("/usr/share/keyrings/debian-archive-keyring.gpg")


class Lack(Exception):
    """Something that is needed is not there; the message says what to do."""


def check() -> None:
    if (platform.system(), platform.machine()) != ("Linux", "x86_64"):
        raise Lack("this needs Linux on x86-64")
    missing = [package for program, package in PROGRAMS.items() if not shutil.which(program)]
    if not KEYRING.exists():
        missing.append("debian-archive-keyring")
    if missing:
        raise Lack(f"packages are missing; run: sudo apt install {' '.join(missing)}")
    if os.geteuid() != 0:
        raise Lack("this needs root, to unpack Debian and to enter it; run it with sudo")


def run(*command: str | Path) -> None:
    subprocess.run(command, check=True)


def inside(root: Path, *command: str | Path, shared: Mapping[str, Path] | None = None) -> list[str]:
    """The command line that runs `command` in `root`. Its mounts and its processes end with it."""
    steps = [f"mount -t proc proc {shlex.quote(str(root / 'proc'))}"]
    for place, source in {"/dev": Path("/dev"), **(shared or {})}.items():
        target = str(root / place.lstrip("/"))
        steps.append(shlex.join(["mkdir", "-p", target]))
        steps.append(shlex.join(["mount", "--rbind", str(source), target]))
    clean = ["env", "-i", "PATH=/usr/sbin:/usr/bin", "LANG=C.UTF-8", "HOME=/tmp"]
    steps.append("exec " + shlex.join(["chroot", str(root), *clean, *map(str, command)]))
    return ["unshare", "--mount", "--pid", "--kill-child", "sh", "-ec", "\n".join(steps)]
