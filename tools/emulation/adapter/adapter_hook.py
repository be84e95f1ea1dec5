"""Fits picamera2 to the virtual camera as it is imported. A .pth file loads this into every Python."""

import sys
from importlib.machinery import ModuleSpec, PathFinder, SourceFileLoader
from types import ModuleType


class Loader(SourceFileLoader):
    def exec_module(self, module: ModuleType) -> None:
        super().exec_module(module)
        import virtual_camera

        virtual_camera.fit()


class Finder:
    def find_spec(self, name: str, *_: object) -> ModuleSpec | None:
        if name != "picamera2" or not (spec := PathFinder.find_spec(name)):
            return None
        spec.loader = Loader(name, spec.origin)
        return spec


sys.meta_path.insert(0, Finder())
