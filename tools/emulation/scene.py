"""Sets what the virtual camera sees; adapter/virtual_camera.py reads it."""

from pathlib import Path

import numpy as np


def show(folder: Path, picture: np.ndarray, name: str = "lit") -> None:
    """The camera may be running, so it is never given half a file."""
    np.save(folder / "next.npy", picture)
    (folder / "next.npy").replace(folder / f"{name}.npy")
