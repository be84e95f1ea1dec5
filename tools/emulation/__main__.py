"""Runs the tray on the Pi's real libraries. Needs root, and keeps what it builds; see docs/emulation.md."""

import argparse
import subprocess
import sys
from pathlib import Path

from tools.emulation import camera, host


def main() -> int:
    parser = argparse.ArgumentParser(prog="python -m tools.emulation", description=__doc__)
    jobs = parser.add_subparsers(dest="job", required=True)
    jobs.add_parser("test-camera", help="the camera's tests on the real picamera2; takes pytest's options")
    args, rest = parser.parse_known_args()
    try:
        host.check()
        return camera.test(rest)
    except host.Lack as lack:
        sys.exit(f"{args.job}: {lack}")
    except subprocess.CalledProcessError as error:
        sys.exit(f"{args.job}: {Path(error.cmd[0]).name} failed, and says why above")


if __name__ == "__main__":
    sys.exit(main())
