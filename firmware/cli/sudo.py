"""Under sudo, acts as the tray's user for its files, and as whoever typed the command for theirs."""

import os
from collections.abc import Iterator
from contextlib import AbstractContextManager, contextmanager, nullcontext
from pathlib import Path


def as_owner_of(folder: Path) -> AbstractContextManager[None]:
    if os.geteuid() != 0 or not folder.exists():
        return nullcontext()
    return _as_user(folder.stat().st_uid, folder.stat().st_gid)


def as_caller() -> AbstractContextManager[None]:
    if os.geteuid() != 0 or "SUDO_UID" not in os.environ:
        return nullcontext()
    return _as_user(int(os.environ["SUDO_UID"]), int(os.environ["SUDO_GID"]))


@contextmanager
def _as_user(user: int, group: int) -> Iterator[None]:
    own_group = os.getegid()
    os.setegid(group)
    os.seteuid(user)
    try:
        yield
    finally:
        os.seteuid(0)
        os.setegid(own_group)
