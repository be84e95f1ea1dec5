"""A maker's first evening on the emulated board: the first boot, a throw, a pulled plug and Shut down."""

from pathlib import Path

from tools.emulation.card import installed_card
from tools.emulation.guest import workplace
from tools.emulation.host import run
from tools.emulation.player import Player, plugged_in
from tools.emulation.throws import render_throws


def prepare(work: Path) -> Path:
    """Returns a freshly installed card, which keeps what is written to it."""
    run("cp", "--sparse=always", installed_card(), work / "card.img")
    render_throws(work / "job/scenes")
    return work / "card.img"


def set_up(player: Player) -> None:
    player.expect("Welcome to Yuletray")
    player.choose("Test the buttons")
    for button in "Up", "Down", "OK", "Back":
        player.expect(f"Press {button}")
        player.press(button.lower())
    player.expect("Put down a 6")
    player.throw("six")
    player.expect("Calibrate now")
    player.choose("Calibrate now")
    for step, dice in enumerate(["empty", "sample", "left"], 1):
        player.expect(f"Calibrate: {step} of 3")
        player.lay(dice)
        player.press("ok")
    player.expect("Calibrated")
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


def test() -> None:
    with workplace() as work:
        card = prepare(work)
        with plugged_in(card, work) as player:
            set_up(player)
            passed(player, "the first start: four buttons, the mount and calibration")
            start_challenge(player)
            player.throw("13")
            player.expect("13", "EXPERTLY")
            check_health(player)
            passed(player, f"3 2 1 5 2 is thrown, and the OLED is sent:\n{player.glass}")
        with plugged_in(card, work) as player:
            player.expect("13", "EXPERTLY")
            passed(player, "after a pulled plug, the same game is on the screen")
            player.wait(player.lights_are_on, "the LEDs stay off")
            player.guest.run("sleep 2")
            player.throw("41")
            player.expect("41", "Suffer 3 fallout")
            check_health(player)
            passed(player, "the game goes on, with nine dice")
            passed(player, f"the service stops in {stop(player):.1f} s")
            player.guest.run("systemctl start yuletray")
            player.expect("41")
            player.shut_down()
            print("passed: Shut down, in the menu, switches the guest off")


def passed(player: Player, what: str) -> None:
    print(f"passed, {player.guest.seconds():.0f} s after the boot: {what}", flush=True)
