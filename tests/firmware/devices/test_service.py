import socket
from contextlib import closing

import pytest

from firmware.devices.service import Service
from tests.firmware.devices.fakes import Inbox


def test_it_says_ready_and_only_the_loop_feeds_the_watchdog(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)  # a socket's path must be short
    inbox = Inbox()
    with (
        socket.socket(socket.AF_UNIX, socket.SOCK_DGRAM) as systemd,
        closing(Service({"NOTIFY_SOCKET": "notify", "WATCHDOG_USEC": "2000"}, inbox.put)) as service,
    ):
        systemd.bind("notify")
        systemd.setblocking(False)
        service.ready()
        assert systemd.recv(64) == b"READY=1"
        call = inbox.next()
        with pytest.raises(BlockingIOError):
            systemd.recv(64)
        call.function()
        assert systemd.recv(64) == b"WATCHDOG=1"
