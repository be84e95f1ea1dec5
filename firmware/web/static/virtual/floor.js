// The virtual tray: its floor, its Throw button, and what its camera saw.
import { $, all, button, el, fill, find, setAria } from "../common/dom.js";
import { callToThrow, diceWanted, die } from "../common/screen.js";
import { bringPromptIntoView } from "../page/sight.js";
import { toast } from "../page/toast.js";
import { showHand } from "./hand.js";
import { Picks } from "./picks.js";

const UNUSED = "Not used: the tray is not asking for a throw.";
const HOW = "The camera looks up through the floor, and reads each die from its underside.";
const UNPICTURED = "They were typed, corrected, thrown in batches or brought back by Undo.";
const UNPICKED = "Tap dice to throw them again";
const UNANSWERED = "First answer the question about the last dice, or choose Throw again.";

export class Floor {
  /** @param {import("../page/tray.js").Tray} tray */
  constructor(tray) {
    this.tray = tray;
    this.picks = new Picks(tray);
    this.inTheAir = false;
    this.thrownHere = false;
    this.picture = "";
    this.values = "";
    $("#throw").onclick = () => this.throwDice();
  }

  throwDice() {
    if (this.picks.areAwaited) {
      bringPromptIntoView();
      return toast("First tap each die that you want to throw again.");
    }
    /** @type {Api.ThrowRequest} */
    const request = { prompt: this.tray.state.prompt.id, again: [...this.picks.picked] };
    return this.land("/api/throw", JSON.stringify(request));
  }

  /**
   * @param {string} path
   * @param {BodyInit} body
   */
  async land(path, body) {
    if (this.inTheAir) return toast("The last dice are still being read.");
    this.inTheAir = this.thrownHere = true;
    setAria($("#floor"), "busy", true);
    const response = await this.tray.send(path, body);
    this.inTheAir = false;
    setAria($("#floor"), "busy", false);
    /** @type {Api.ThrowReceipt | null} */
    const landing = response.ok ? await response.json().catch(() => null) : null;
    if (!landing || landing.used) return;
    this.thrownHere = false;
    bringPromptIntoView();
    if (landing.explained) return;
    const { catches, options } = this.tray.state.prompt;
    if (catches) toast("Not used: there are no dice in it that count here.");
    else toast(options.some(({ id }) => id === "Throw again") ? UNANSWERED : UNUSED);
  }

  /** @param {import("../page/tray.js").News} news */
  show(news) {
    const floor = this.tray.state.tray;
    $("#virtual").hidden = !floor;
    if (news.tray) this.lay(news.tray);
    if (floor) this.showPicks();
  }

  /** @private @param {Api.FloorView} floor */
  lay(floor) {
    const [isNew, values] = [floor.id !== this.picture, floor.dice.map(({ value }) => value).join()];
    if (isNew || values !== this.values) this.picks.picked.clear();
    [this.picture, this.values] = [floor.id, values];
    if (this.thrownHere) requestAnimationFrame(bringPromptIntoView); // on a phone, the verdict is above the floor
    this.thrownHere = false;
    fill(
      $("#lying"),
      floor.dice.map((lying, place) => this.lyingDie({ ...lying, thrown: isNew && lying.thrown }, place)),
    );
    $("#seen img").hidden = !floor.id;
    $("#seen .picture p").textContent = floor.dice.length ? "No picture of these dice" : "The tray is empty";
    if (floor.id) find(HTMLImageElement, "#seen img").src = `/api/seen.jpg?${floor.id}`;
    fill($("#reading"), reading(floor));
  }

  /**
   * @private
   * @param {Api.LyingDie} lying
   * @param {number} place
   */
  lyingDie({ value, thrown, kept, across, down }, place) {
    const turn = `${Math.round((across + down) * 7919) % 90}deg`; // any angle, but the same on every page
    const label = `Die ${place + 1} shows ${value}${kept ? ", kept" : ""}: pick it to throw again`;
    const where = { "--across": across, "--down": down, "--turn": turn };
    return button(
      () => this.pick(place),
      { class: `${thrown ? "thrown" : ""} ${kept ? "kept" : ""}`, "aria-label": label, ...where },
      die(value),
    );
  }

  /** @private @param {number} place */
  pick(place) {
    this.picks.toggle(place);
    this.showPicks();
  }

  /** @private */
  showPicks() {
    this.picks.followPrompt();
    const [{ picked }, { prompt }] = [this.picks, this.tray.state];
    for (const [place, lying] of all("#lying button").entries()) setAria(lying, "pressed", picked.has(place));
    showHand(this.picks, (place) => this.pick(place));
    const [again, { areAwaited }] = [picked.size > 0 && prompt.catches, this.picks];
    const call = again ? `Throw ${picked.size} again` : prompt.throw && !areAwaited && `Throw ${diceWanted(prompt)}`;
    const idle = prompt.catches ? "Pick dice to throw them again" : "No throw is asked for now";
    $("#throw span").textContent = call || (prompt.first_screen ? "Throw here for a free roll" : idle);
    $("#throw").classList.toggle("wanted", Boolean(call));
    const purpose = (prompt.first_screen && "A free roll") || (call && !again ? prompt.next : "");
    fill($("#roll"), callToThrow(call || (areAwaited ? UNPICKED : "Throw"), purpose));
    $("#roll").classList.toggle("advice", areAwaited);
    setAria($("#roll"), "disabled", !(call || prompt.first_screen));
  }
}

/** @param {Api.FloorView} floor */
function reading({ id, dice, problem, photo }) {
  if (!id && !dice.length) return [HOW];
  const values = dice.map(({ value, sure }) => (sure ? value : `${value}?`)).join(" ");
  const total = dice.reduce((sum, { value }) => sum + value, 0);
  const how = photo ? "Your photo, seen from above." : "From below: the top is 7 minus the pips seen.";
  const sum = dice.length > 1 ? ` = ${total}` : "";
  if (!id) return [el("b", {}, `In hand: ${values}${sum}`), UNPICTURED];
  const read = dice.length ? `Read ${values}${sum}` : "No dice found";
  return [el("b", {}, problem ? `${read}, unsure (${problem})` : read), how];
}
