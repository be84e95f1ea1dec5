"""Editing the owner's rolls from the page."""

import json

COIN = '[Coin]\nrule = "d6"\n1-3 = "<b>Heads</b>"\n4-6 = "Tails"\n'


def rolls(tray):
    return json.loads(tray.ask("GET", "/api/rolls").data)


def save(tray, text, version=None):
    return tray.ask("PUT", f"/api/rolls?version={version or rolls(tray)['version']}", text.encode())


def test_saved_rolls_are_on_the_first_screen_at_once_and_in_one_file(serve, tmp_path):
    tray = serve(folder=tmp_path)
    before = set(tmp_path.iterdir())
    assert json.loads(save(tray, COIN).data)["names"] == ["Coin"]
    assert set(tmp_path.iterdir()) - before == {tmp_path / "rolls.toml"}
    tray.play("choose Own rolls; throw 2; expect <b>Heads</b>")


def test_a_game_under_way_is_left_alone(serve):
    tray = serve().play("choose Free; throw 3 4; choose Correct")
    before = tray.screen
    assert save(tray, rolls(tray)["examples"]).status == 200
    assert tray.screen == before


def test_a_mistake_too_much_or_a_stale_page_changes_nothing(serve):
    tray = serve()
    stale = rolls(tray)["version"]
    save(tray, COIN)
    mistake = save(tray, COIN.replace("4-6", "3-6"))
    assert mistake.status == 422 and mistake.data.startswith(b"rolls.toml, line 4: in 'Coin', 3-6 overlaps")
    assert save(tray, "import os").status == 422
    assert b"64 kB" in save(tray, "#\n" * 33_000).data
    assert save(tray, "", stale).status == 409
    assert rolls(tray)["text"] == COIN
    assert save(tray, COIN + "#\n" * 30_000).status == 200


def test_a_broken_file_can_be_mended(serve, tmp_path):
    (tmp_path / "rolls.toml").write_bytes(COIN.replace("Tails", "Þór").encode("cp1252"))
    tray = serve(folder=tmp_path)
    assert "line 4" in rolls(tray)["mistake"] and "Heads" in rolls(tray)["text"]
    save(tray, COIN)
    assert "Skipped" not in tray.screen.text
