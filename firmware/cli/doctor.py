"""Check the camera, OLED, buttons, lights, permissions, power, disk and calibration, and say what to mend."""

import argparse
import json
import logging
import sys
from collections.abc import Iterator
from dataclasses import asdict, replace
from pathlib import Path

from firmware.cli import live, options
from firmware.devices.checks import system
from firmware.devices.checks.finding import Finding, Status
from firmware.devices.checks.own import check_own
from firmware.settings.places import default_data_dir, games_folder

DEV = Path("/dev")
STOP_IT = "sudo systemctl stop yuletray, and run this again"


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("--camera", type=camera_name, metavar="pi|none|N", help="as for 'yuletray run'")
    parser.add_argument(
        "--screen", type=str.lower, choices=["oled", "terminal"], help="as for 'yuletray run'"
    )
    options.add_json(parser)
    options.add_data_dir(parser)
    options.add_config(parser)


def camera_name(text: str) -> str | int:
    return text.lower() if text.lower() in ("pi", "none") else int(text)


def run(args: argparse.Namespace) -> int:
    live.quiet_libraries()  # before OpenCV loads
    from firmware.devices.checks.hardware import PARTS, Hardware

    logging.getLogger().addHandler(logging.NullHandler())  # the findings say it all
    folder = (args.data_dir or default_data_dir()).absolute()
    calibration = folder / "calibration.json"
    settings, of_settings = system.check_settings(args.config)
    if args.camera is not None:
        settings = replace(settings, camera=replace(settings.camera, source=args.camera))
    settings = replace(settings, screen=replace(settings.screen, kind=args.screen or settings.screen.kind))
    attended = not args.json and sys.stdin is not None and sys.stdin.isatty()
    hardware = Hardware(settings, calibration, _prompt if attended else None)

    def check() -> Iterator[Finding]:
        yield of_settings
        yield from check_own(games_folder(args.config), folder)
        yield (service := system.check_service())
        yield system.check_permissions(DEV)
        if service.status is Status.OK:
            yield from (Finding(part, Status.SKIPPED, "the service has it", STOP_IT) for part in PARTS)
        else:
            yield from hardware.check()
        yield system.check_power()
        yield system.check_disk(folder)
        yield system.check_calibration(calibration, settings)

    findings: list[Finding] = []
    for finding in check():
        if not args.json:
            _print(finding, said=findings[-1].remedy if findings else "")
        findings.append(finding)
    failed = [finding.name for finding in findings if finding.status is Status.FAILED]
    if args.json:
        print(json.dumps({"ok": not failed, "checks": [asdict(finding) for finding in findings]}))
    else:
        print(f"\nTo mend: {', '.join(failed)}." if failed else "\nNothing failed.")
    if hardware.camera_hangs:
        live.leave_now(1)
    return 1 if failed else 0


def _prompt(words: str) -> None:
    print(f"{'':8} {words}...", flush=True)


def _print(finding: Finding, said: str) -> None:
    word = finding.status.upper() if finding.status is Status.FAILED else finding.status
    print(f"{word:8} {finding.name:12} {finding.detail}", flush=True)
    if finding.remedy and finding.remedy != said:
        print(f"{'':21} -> {finding.remedy}", flush=True)
