"""Simulates power cuts at every sync of an evening's work, and checks that nothing shown was lost.

python -m tools.power_cuts [CUTS_AT_EACH_MOMENT]
"""

import logging
import sys

from tools.power_cuts.scenes import SCENES, cut_throughout

logging.disable(logging.WARNING)
each = int(sys.argv[1]) if len(sys.argv) > 1 else 2
for scene in SCENES:
    print(f"{cut_throughout(scene, each):5} cuts, nothing lost: {scene.__doc__}", flush=True)
