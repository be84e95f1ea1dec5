"""Unpacks Debian Trixie, on which Raspberry Pi OS is built, into a folder."""

import os
import shutil
import subprocess
from collections.abc import Sequence
from pathlib import Path

from tools.emulation.host import KEYRING, Lack, run

SUITE = "trixie"
BACKPORTS = f"{SUITE}-backports"
# Only the backport has the virtual camera.
LIBCAMERA = [f"python3-libcamera/{BACKPORTS}", f"libcamera-ipa/{BACKPORTS}"]
PYTHON = ["python3-venv", "python3-numpy", "python3-pil", "python3-prctl"]


def mirror() -> str:
    if given := os.environ.get("DEBIAN_MIRROR"):
        return given
    query = ["apt-get", "indextargets", "--format", "$(REPO_URI)", "Label: Debian"]
    if known := subprocess.run(query, capture_output=True, text=True).stdout.split():
        return known[0]
    raise Lack("apt knows no Debian mirror; run 'apt update', or set DEBIAN_MIRROR to one's address")


def unpack(root: Path, architectures: str, packages: Sequence[str]) -> None:
    """Runs none of the packages' own scripts: for another processor they would take half an hour."""
    essential = f"?narrow(?essential,?architecture({architectures.split(',')[0]}))"
    run(
        "mmdebstrap",
        "--quiet",
        "--mode=root",
        "--variant=extract",
        "--skip=check/qemu,essential/unlink,cleanup/apt/cache",
        f"--keyring={KEYRING}",
        f"--architectures={architectures}",
        *(f"--include={package}" for package in [essential, *packages]),
        SUITE,
        root,
        *(f"deb {mirror()} {suite} main" for suite in (SUITE, BACKPORTS)),
    )
    _tell_dpkg(root)
    _stand_in_for_scripts(root)


def _tell_dpkg(root: Path) -> None:
    """The installer asks dpkg what is there."""
    entries = []
    for package in sorted(root.glob("var/cache/apt/archives/*.deb")):
        fields = subprocess.check_output(["dpkg-deb", "--field", package], text=True)
        entries.append(f"{fields}Status: install ok installed\n")
        package.unlink()
    for name in "info", "updates":
        (root / "var/lib/dpkg" / name).mkdir(parents=True, exist_ok=True)
    (root / "var/lib/dpkg/status").write_text("\n".join(entries))
    (root / "etc/apt/sources.list").write_text("")


def _stand_in_for_scripts(root: Path) -> None:
    for name in "passwd", "group":
        shutil.copy(root / f"usr/share/base-passwd/{name}.master", root / "etc" / name)
    shutil.copy(root / "usr/share/libc-bin/nsswitch.conf", root / "etc")
    (root / "etc/hosts").write_text("127.0.0.1 localhost\n")
    (root / "usr/bin/awk").symlink_to("mawk")
    for library in [*root.glob("usr/lib/*/blas/*.so.3"), *root.glob("usr/lib/*/lapack/*.so.3")]:
        (library.parent.parent / library.name).symlink_to(library.relative_to(library.parent.parent))


def mark_installed(root: Path, packages: Sequence[str]) -> None:
    with (root / "var/lib/dpkg/status").open("a") as status:
        for package in packages:
            status.write(
                f"\nPackage: {package}\nStatus: install ok installed\nVersion: 0\nArchitecture: all\n"
            )
            status.write("Maintainer: none\nDescription: from PyPI\n")


def make_bootable(root: Path) -> None:
    """Does what the packages' scripts would have done for the installer and for systemd."""
    for kind in "account", "auth", "password", "session", "session-noninteractive":
        (root / f"etc/pam.d/common-{kind}").write_text(f"{kind.split('-')[0]} required pam_permit.so\n")
    authorities = sorted(root.glob("usr/share/ca-certificates/mozilla/*.crt"))  # pip starts only with them
    (root / "etc/ssl/certs/ca-certificates.crt").write_bytes(b"".join(map(Path.read_bytes, authorities)))
    for folder in "boot/firmware", "opt/adapter", "opt/job", "usr/local/bin", "var/tmp":
        (root / folder).mkdir(parents=True, exist_ok=True)
    (root / "boot/firmware/config.txt").write_text("camera_auto_detect=1\n")
