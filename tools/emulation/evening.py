"""A maker's first evening on the emulated board: the first boot, a throw, a pulled plug and Shut down."""

from pathlib import Path

from tools.emulation.card import installed_card
from tools.emulation.guest import workplace
from tools.emulation.host import run
from tools.emulation.player import Player, plugged_in
from tools.emulation.throws import render_throws

STALL_REPORTED = 3  # seconds
CONFINED = "^(Uid|CapBnd|NoNewPrivs|Seccomp):"


def prepare(work: Path) -> Path:
    """Returns a freshly installed card, which keeps what is written to it."""
    run("cp", "--sparse=always", installed_card(), work / "card.img")
    render_throws(work / "job/scenes")
    return work / "card.img"


def set_up(player: Player) -> None:
    player.expect("Welcome to Yuletray")
    player.choose("Test the buttons")
    for number, button in enumerate(["Up", "Down", "OK", "Back"], 1):
        player.expect(f"Buttons: {number} of 4", button)
        player.press(button.lower())
    player.expect("Put down a 6")
    player.throw("six")
    player.expect("Calibrate now")
    player.choose("Calibrate now")
    for step, dice in enumerate(["empty", "sample", "left"], 1):
        player.expect(f"Calibrate: {step} of 3")
        player.lay(dice)
        player.press("ok")
    player.expect("Calibrated", "The tray is ready.")  # with no advice, so the camera saw the LEDs blink
    player.press("ok")


def start_challenge(player: Player) -> None:
    player.choose("Questmas")
    player.choose("Challenge")
    player.expect("Type it in")


def check_health(player: Player) -> None:
    if player.log() or player.service("NRestarts") != "0":
        raise player.failure("the tray has logged a fault, or was restarted")


def stop(player: Player) -> float:
    """Stops the service, and returns the seconds that it took."""
    player.guest.run("systemctl stop yuletray")
    if player.service("Result") != "success" or player.look().on:
        raise player.failure("the service did not stop cleanly")
    began, ended = (
        int(player.service(f"{state}TimestampMonotonic")) for state in ("ActiveExit", "InactiveEnter")
    )
    return (ended - began) / 1e6


def check_sandbox(player: Player) -> None:
    """The camera's process is as confined as the tray's, and holds none of its pins."""
    child, user = player.camera_process(), player.guest.run("id -u yuletray")
    status = dict(
        line.split()[:2]
        for line in player.guest.run(f"grep -E '{CONFINED}' /proc/{child}/status").splitlines()
    )
    if status != {"Uid:": user, "CapBnd:": "0" * 16, "NoNewPrivs:": "1", "Seccomp:": "2"}:
        raise player.failure(f"the camera's process is not confined: {status}")
    for process, expected in (player.service("MainPID"), True), (child, False):
        if ("gpio" in player.guest.run(f"ls -l /proc/{process}/fd")) != expected:
            raise player.failure("the pins are not held by the tray alone")


def freeze_camera(player: Player) -> float:
    """Makes the camera's process hang, and returns the seconds until the screen says so."""
    player.guest.run(f"kill -STOP {player.camera_process()}")
    frozen = player.guest.seconds()
    player.expect("The camera stalled.")
    if (took := player.guest.seconds() - frozen) > STALL_REPORTED or "camera" not in player.log():
        raise player.failure(f"the stall was shown after {took:.1f} s, or is not in the log")
    return took


def first_boot(player: Player) -> None:
    set_up(player)
    passed(player, "the first start: four buttons, the mount and calibration")
    check_sandbox(player)
    passed(player, "libcamera is in a process of its own, in the sandbox and without the pins")
    start_challenge(player)
    player.throw("13")
    player.expect("13", "EXPERTLY")
    check_health(player)
    passed(player, f"3 2 1 5 2 is thrown, and the OLED is sent:\n{player.glass}")


def second_boot(player: Player) -> None:
    player.expect("13", "EXPERTLY")
    passed(player, "after a pulled plug, the same game is on the screen")
    player.wait_for_camera()
    check_health(player)
    passed(player, f"a frozen camera is reported in {freeze_camera(player):.1f} s")
    player.expect("13", "EXPERTLY")
    player.wait_for_camera()
    player.throw("41")
    player.expect("41", "Suffer 3 fallout")
    passed(player, "a new process takes its place, and the game goes on, with nine dice")
    passed(player, f"with the camera on, the service stops in {stop(player):.1f} s")
    player.guest.run("systemctl start yuletray")
    passed(player, f"while OpenCV loads, it stops in {stop(player):.1f} s")
    player.guest.run("systemctl start yuletray")
    player.wait_for_camera()
    player.guest.run(f"kill -STOP {player.camera_process()}")
    passed(player, f"with the camera frozen, it stops in {stop(player):.1f} s")
    player.guest.run("systemctl start yuletray")
    player.expect("41")
    player.shut_down()
    print("passed: Shut down, in the menu, switches the guest off")


def test() -> None:
    with workplace() as work:
        card = prepare(work)
        for part in first_boot, second_boot:
            with plugged_in(card, work) as player:
                part(player)


def passed(player: Player, what: str) -> None:
    print(f"passed, {player.guest.seconds():.0f} s after the boot: {what}", flush=True)
