"""A model of an SD card that may lose its power, beneath the real SQLite and the real store.

A file's contents are safe once it is synced. Until then each changed sector may be old, new or rubbish, and
the file may have its old length. Changes to names reach the card in order, as on ext4, and are safe only
once a folder is synced. A sync is honoured, and a sector that was not written is never harmed.
"""

import _sqlite3
import ctypes
import os
import random
from collections.abc import Callable, Iterator
from contextlib import ExitStack, contextmanager
from ctypes import CFUNCTYPE, POINTER, c_char_p, c_int, c_void_p
from pathlib import Path
from stat import S_ISDIR
from unittest.mock import patch

SECTOR = 512
Image = dict[str, bytes | None]  # by path: a file's contents, or None for a folder


class Card:
    def __init__(self, root: Path, at_each_moment: Callable[[], None]) -> None:
        """What is under `root` now is safe. `at_each_moment` is called before each sync and name change."""
        self._root, self._at_each_moment = root, at_each_moment
        self._descriptors: dict[int, int] = {}  # by inode; kept open, so that no inode is used twice
        self._names = [self._list()]  # each state of the names since they were last synced
        self._synced = {inode: self._read(inode) for inode in self._descriptors}

    def cut(self, chance: random.Random) -> Image:
        """One way in which the card could be found, were the power cut now."""
        names = chance.choice(self._names)
        return {name: inode and self._remains(inode, chance) for name, inode in names.items()}

    def moment(self) -> None:
        if (names := self._list()) != self._names[-1]:
            self._names.append(names)
        self._at_each_moment()

    def sync(self, inode: int | None) -> None:
        """Syncs a file, or with None the names."""
        self.moment()
        if inode is None:
            del self._names[:-1]
        elif inode in self._descriptors:
            self._synced[inode] = self._read(inode)

    @contextmanager
    def watching(self) -> Iterator[None]:
        def fsync(descriptor: int) -> None:
            found = os.fstat(descriptor)
            self.sync(None if S_ISDIR(found.st_mode) else found.st_ino)

        def after_a_moment(change: Callable[..., None]) -> Callable[..., None]:
            def watched(*args: object, **options: object) -> None:
                self.moment()
                change(*args, **options)

            return watched

        with ExitStack() as stack:
            stack.callback(lambda: list(map(os.close, self._descriptors.values())))
            stack.enter_context(patch("os.fsync", fsync))
            for name in "rename", "replace", "unlink", "rmdir":
                stack.enter_context(patch(f"os.{name}", after_a_moment(getattr(os, name))))
            stack.enter_context(_sqlite_syncs(self.sync))
            yield

    def _list(self) -> dict[str, int | None]:
        names: dict[str, int | None] = {}
        for path in sorted(self._root.rglob("*")):
            inode = None if path.is_dir() else path.stat().st_ino
            if inode and inode not in self._descriptors:
                self._descriptors[inode] = os.open(path, os.O_RDONLY)
            names[str(path.relative_to(self._root))] = inode
        return names

    def _read(self, inode: int) -> bytes:
        descriptor = self._descriptors[inode]
        return os.pread(descriptor, os.fstat(descriptor).st_size, 0)

    def _remains(self, inode: int, chance: random.Random) -> bytes:
        old, new = self._synced.get(inode, b""), self._read(inode)
        if old == new:
            return old
        length, written = chance.choice([len(old), len(new)]), chance.choice([0, 0.5, 0.9, 1])
        old, new = old.ljust(length, b"\0"), new + old[len(new) :]
        remains = bytearray(old[:length])
        for start in range(0, length, SECTOR):
            sector = slice(start, min(start + SECTOR, length))
            if new[sector] != old[sector] and chance.random() < written:
                torn = written < 1 and chance.random() < 0.1
                remains[sector] = chance.randbytes(sector.stop - start) if torn else new[sector]
        return bytes(remains)


def write_image(image: Image, folder: Path) -> None:
    folder.mkdir()
    for name, contents in image.items():
        if contents is None:
            (folder / name).mkdir()
        else:
            (folder / name).write_bytes(contents)


# Places, counted in pointers, in SQLite's public structs on a 64-bit system.
_VFS_OPEN, _VFS_SET_SYSTEM_CALL, _VFS_GET_SYSTEM_CALL = 5, 18, 19
_FILE_METHODS, _FILE_SYNC = 19, 5
_Open = CFUNCTYPE(c_int, c_void_p, c_void_p, POINTER(c_void_p), c_int, c_void_p)
_Sync = CFUNCTYPE(c_int, c_void_p, c_int)
_OpenFolder = CFUNCTYPE(c_int, c_void_p, c_void_p)


@contextmanager
def _sqlite_syncs(on_sync: Callable[[int | None], None]) -> Iterator[None]:
    """Reports each sync that SQLite makes. Every connection opened within must be closed within."""
    find = ctypes.CDLL(getattr(_sqlite3, "__file__", None)).sqlite3_vfs_find
    find.restype = POINTER(c_void_p)
    vfs = find(None)
    open_address, inodes, tables = vfs[_VFS_OPEN], {}, {}
    get_call = CFUNCTYPE(c_void_p, c_void_p, c_char_p)(vfs[_VFS_GET_SYSTEM_CALL])
    set_call = CFUNCTYPE(c_int, c_void_p, c_char_p, c_void_p)(vfs[_VFS_SET_SYSTEM_CALL])
    real_open_folder = _OpenFolder(get_call(vfs, b"openDirectory"))

    def methods_with_our_sync(address: int) -> int:
        if address not in tables:
            table = (c_void_p * _FILE_METHODS)(*ctypes.cast(address, POINTER(c_void_p))[:_FILE_METHODS])
            real_sync = _Sync(table[_FILE_SYNC])
            sync = _Sync(lambda file, flags: on_sync(inodes[file]) or real_sync(file, flags))
            table[_FILE_SYNC] = ctypes.cast(sync, c_void_p)
            tables[address] = table, sync
        return ctypes.addressof(tables[address][0])

    @_Open
    def open_file(system, name, file, flags, out):
        status = _Open(open_address)(system, name, file, flags, out)
        if status == 0 and name:
            inodes[ctypes.addressof(file.contents)] = Path(os.fsdecode(ctypes.string_at(name))).stat().st_ino
            file[0] = methods_with_our_sync(file[0])
        return status

    open_folder = _OpenFolder(lambda name, out: on_sync(None) or real_open_folder(name, out))  # to sync it
    vfs[_VFS_OPEN] = ctypes.cast(open_file, c_void_p).value
    set_call(vfs, b"openDirectory", ctypes.cast(open_folder, c_void_p))
    try:
        yield
    finally:
        vfs[_VFS_OPEN] = open_address
        set_call(vfs, b"openDirectory", None)
