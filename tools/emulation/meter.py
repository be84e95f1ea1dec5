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
SECONDS, PRESSES = 2, 10


class Meter:
    def __init__(self, player: Player) -> None:
        self._player, self._run = player, player.guest.run

    def peak_megabytes(self, play: Callable[[Player], None]) -> float:
        """The most PSS that the service's processes have together meanwhile."""
        sampler = self._run(f"({SAMPLE}) >{SAMPLES} 2>/dev/null & echo $!")
        play(self._player)
        return max(map(int, self._run(f"kill {sampler}; cat {SAMPLES}").split())) / 1024

    def millions_a_second(self, process: str) -> float:
        """What a process takes while nobody does anything."""
        self._idle()  # until the last throw has settled
        began = self._player.guest.seconds()
        spent = self._spent_by_thread(process, self._idle)
        return sum(spent.values()) / (self._player.guest.seconds() - began)

    def millions_a_press(self) -> float:
        """The mean down a menu, with the camera paused.

        lgpio's polling thread is left out: how often it wakes depends on the host.
        """
        self._player.open_menu()
        self._player.choose("Pause the camera")
        self._player.open_menu()
        tray = self._player.service("MainPID")
        idle, pressed = (self._spent_by_thread(tray, work) for work in (self._idle, self._go_down))
        del pressed[max(idle, key=idle.__getitem__)]
        return sum(pressed.values()) / PRESSES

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

    def _idle(self) -> None:
        self._run(f"sleep {SECONDS}")

    def _go_down(self) -> None:
        for _ in range(PRESSES):
            self._player.press("down")

    def _spent_by_thread(self, process: str, work: Callable[[], None]) -> dict[str, float]:
        before = self._clocks(process)
        work()
        return {thread: spent - before[thread] for thread, spent in self._clocks(process).items()}

    def _clocks(self, process: str) -> dict[str, float]:
        lines = self._run(f"awk '{{ print FILENAME, $1 }}' /proc/{process}/task/*/schedstat").splitlines()
        return {thread: int(nanoseconds) / 1e6 for thread, nanoseconds in map(str.split, lines)}
