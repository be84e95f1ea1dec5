"""Under sudo, acts as the tray's user for its files, and as whoever typed the command for theirs."""

import os
import pwd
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


def become_owner_of(folder: Path) -> None:
    """Gives up root for good, to run as the service does: as its user, in its groups and in its folder."""
    if os.geteuid() != 0 or not folder.is_dir() or folder.stat().st_uid == 0:
        return
    user = pwd.getpwuid(folder.stat().st_uid)
    os.initgroups(user.pw_name, user.pw_gid)
    os.setgid(user.pw_gid)
    os.setuid(user.pw_uid)
    os.environ["HOME"] = user.pw_dir
    os.chdir(folder)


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
