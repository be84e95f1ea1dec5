"""python -m tools.bench [PART...]"""

import platform
import re
import sys
from pathlib import Path

import cv2

from tools.bench import camera, pace, processes, tray

PARTS = [
    camera.stills,
    camera.pairs,
    camera.clips,
    tray.largest_fight,
    pace.family_games,
    pace.the_fight,
    tray.oled_bytes,
    processes.start_up,
    processes.memory,
    tray.long_log,
    camera.long_runs,
]


def processor() -> str:
    about = Path("/proc/cpuinfo").read_text() if Path("/proc/cpuinfo").exists() else ""
    names = re.findall(r"^(?:model name|Model)\s*: (.*)", about, re.MULTILINE)
    return names[-1] if names else platform.processor()


if __name__ == "__main__":
    cv2.setNumThreads(1)
    print(f"{processor()}, one thread; Python {platform.python_version()}, OpenCV {cv2.__version__}\n")
    print("| Measure | Found | Target | Met |\n|---|---|---|---|")
    for part in PARTS:
        if part.__name__ in sys.argv or not sys.argv[1:]:
            for row in part():
                print(
                    f"| {row.measure} | {row.found} | {row.target} | {'yes' if row.met else '**no**'} |",
                    flush=True,
                )
