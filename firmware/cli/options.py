"""Flags that several commands share."""

import argparse
from pathlib import Path

from vision.reading import Mount


def add_json(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("--json", action="store_true", help="print for a program")


def add_mount(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("--mount", type=Mount, choices=list(Mount), help="where the camera is")


def add_calibration(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("--calibration", type=Path, metavar="FILE", help="from 'yuletray calibrate'")


def add_symbol(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("--symbol", type=int, choices=(1, 6), help="the number that a logo stands for")


def add_data_dir(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("--data-dir", type=Path, metavar="DIR", help="where games and rolls are kept")


def add_config(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("--config", type=Path, metavar="FILE", help="the settings file")
