// The virtual tray: its floor, and what its camera saw.
import { $, el, toast } from "./dom.js";
import { followPrompt, pick, picked, places } from "./picks.js";
import { die, throwWords } from "./screen.js";
import { bringPromptIntoView } from "./sight.js";
import { send, state } from "./wire.js";

const UNUSED = "Not used: the tray is not asking for a throw.";
const UNANSWERED = "First answer the question about the last dice, or choose Throw again.";

let thrownHere = false;

export async function land(path, body) {
  if ($("#floor").ariaBusy === "true") return toast("The last dice are still being read.");
  $("#floor").ariaBusy = thrownHere = true;
  const response = await send(path, body);
  $("#floor").ariaBusy = false;
  if (!response || (await response.json()).used) return;
  thrownHere = false;
  const { catches, options = [] } = state.prompt;
  if (catches) toast("Not used: there are no dice in it that count here.");
  else toast(options.some(({ id }) => id === "Throw again") ? UNANSWERED : UNUSED);
  bringPromptIntoView();
}

export function throwDice() {
  land("/api/throw", JSON.stringify({ prompt: state.prompt.id, again: [...picked], places: places() ?? [] }));
}

export function showPicks() {
  followPrompt();
  [...$("#lying").children].forEach((button, place) => (button.ariaPressed = picked.has(place)));
  const { catches, throw: wanted } = state.prompt;
  const waiting = catches ? "Pick dice to throw them again" : "No throw is asked for now";
  const idle = wanted ? throwWords(state.prompt) : state.prompt.first_screen ? "Throw here for a free roll" : waiting;
  const words = picked.size && catches ? `Throw ${picked.size} again` : idle;
  $("#throw span").textContent = words;
  $("#throw").classList.toggle("wanted", Boolean((picked.size && catches) || wanted));
  if ($(".roll")) Object.assign($(".roll"), { textContent: wanted ? words : "Throw", ariaDisabled: !wanted });
}

function lyingDie({ value, thrown, across, down }, place) {
  const onclick = () => {
    pick(place);
    showPicks();
  };
  const turn = `${Math.round((across + down) * 7919) % 90}deg`; // any angle, but the same on every page
  const ariaLabel = `Die ${place + 1} shows ${value}: pick it to throw again`;
  const properties = { className: thrown ? "thrown" : "", ariaPressed: false, ariaLabel, onclick };
  return el("button", { ...properties, vars: { across, down, turn } }, die(value));
}

function reading({ dice, problem, photo }) {
  const values = dice.map(({ value, sure }) => (sure ? value : `${value}?`)).join(" ");
  const total = dice.reduce((sum, { value }) => sum + value, 0);
  const how = photo ? "Your photo, seen from above." : "From below: the top is 7 minus the pips seen.";
  const sum = dice.length > 1 ? ` = ${total}` : "";
  const read = dice.length ? `Read ${values}${sum}` : "No dice found";
  return [el("b", {}, problem ? `${read}, unsure (${problem})` : read), how];
}

export function showTray(tray) {
  picked.clear();
  if (thrownHere) requestAnimationFrame(bringPromptIntoView); // on a phone, the verdict is above the floor
  thrownHere = false;
  $("#lying").replaceChildren(...tray.dice.map(lyingDie));
  $("#seen img").hidden = !tray.id;
  if (tray.id) {
    $("#seen img").src = `/api/seen.jpg?${tray.id}`;
    $("#reading").replaceChildren(...reading(tray));
  }
}

$("#throw").onclick = throwDice;
