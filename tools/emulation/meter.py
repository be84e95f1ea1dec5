"""Measures the running service. On the guest, a millisecond of CPU time is a million instructions."""

from collections.abc import Callable

from tools.emulation.player import CGROUP, Player

SAMPLES = "/run/memory"
SAMPLE = f"""
while sleep 0.1; do
    for id in $(cat {CGROUP}/cgroup.procs); do echo /proc/$id/smaps_rollup; done |
        xargs awk '/^Pss:/ {{ sum += $2 }} END {{ print sum }}'
done
"""
SECONDS, PRESSES = 3, 10


class Meter:
    def __init__(self, player: Player) -> None:
        self._player, self._run = player, player.guest.run

    def peak_megabytes(self, play: Callable[[Player], None]) -> float:
        """The most PSS that the service's processes have together meanwhile."""
        sampler = self._run(f"({SAMPLE}) >{SAMPLES} 2>/dev/null & echo $!")
        play(self._player)
        return max(map(int, self._run(f"kill {sampler}; cat {SAMPLES}").split())) / 1024

    def millions_a_second(self, *processes: str) -> list[float]:
        """What each process takes while nobody does anything."""
        self._run("sleep 2")
        before, began = [self._spent_by(process) for process in processes], self._player.guest.seconds()
        self._run(f"sleep {SECONDS}")
        after, took = [self._spent_by(process) for process in processes], self._player.guest.seconds() - began
        return [(late - early) / took for early, late in zip(before, after, strict=True)]

    def millions_a_press(self) -> float:
        """The mean over a menu, less what the service takes meanwhile to poll its pins."""
        self._player.open_menu()
        (idle,) = self.millions_a_second(tray := self._player.service("MainPID"))
        before, began = self._spent_by(tray), self._player.guest.seconds()
        for _ in range(PRESSES):
            self._player.press("down")
        return (self._spent_by(tray) - before - idle * (self._player.guest.seconds() - began)) / PRESSES

    def millions_to_start(self) -> tuple[float, float]:
        """Counts the main thread until the service is ready, and all of it until the camera runs."""
        self._run("systemctl start yuletray")
        ready = int(self._run(f"cat /proc/{self._player.service('MainPID')}/schedstat").split()[0]) / 1e6
        self._player.wait_for_lights()
        return ready, self._spent()

    def millions_to_stop(self) -> float:
        self._run("sleep 2")
        before = self._run("systemctl show --value -p CPUUsageNSec yuletray; systemctl stop yuletray")
        return self._spent() - int(before) / 1e6

    def _spent(self) -> float:
        return int(self._player.service("CPUUsageNSec")) / 1e6

    def _spent_by(self, process: str) -> float:
        return (
            int(
                self._run(
                    f"awk '{{ sum += $1 }} END {{ printf \"%.0f\", sum }}' /proc/{process}/task/*/schedstat"
                )
            )
            / 1e6
        )
