// The virtual tray: its floor, and what its camera saw.
import { $, el, toast } from "./dom.js";
import { die } from "./screen.js";
import { send, state } from "./wire.js";

const LARGEST_PHOTO = 25_000_000;
const picked = new Set();

export function throwWords() {
  const { dice, result } = state.prompt;
  const count = dice ? `${dice} ${dice === 1 ? "die" : "dice"}` : "the dice";
  return result ? `Throw ${count} for the next roll` : `Throw ${count}`;
}

async function land(path, body) {
  if ($("#floor").ariaBusy === "true") return;
  $("#floor").ariaBusy = true;
  const response = await send(path, body);
  $("#floor").ariaBusy = false;
  if (response && !(await response.json()).used) toast("Read, but not used: the tray is not asking for a throw.");
}

export const throwDice = () => land("/api/throw", JSON.stringify({ prompt: state.prompt.id, again: [...picked] }));

function upload(photo) {
  if (photo?.size > LARGEST_PHOTO) toast("That is over 25 MB. Send a smaller copy.");
  else if (photo) land(`/api/photo?prompt=${state.prompt.id}`, photo);
}

export function showHint() {
  const { catches, throw: wanted } = state.prompt;
  const waiting = catches ? "Pick dice to throw them again" : "When dice are asked for, throw them here";
  const idle = wanted ? throwWords() : waiting;
  $("#throw span").textContent = picked.size ? `Throw ${picked.size} again` : idle;
  $("#throw").classList.toggle("wanted", Boolean(picked.size || wanted));
  for (const button of document.querySelectorAll(".roll")) button.textContent = $("#throw span").textContent;
}

function lyingDie({ value, thrown, across, down }, place) {
  const onclick = () => {
    if (!picked.delete(place)) picked.add(place);
    button.ariaPressed = picked.has(place);
    showHint();
  };
  const turn = `${Math.round((across + down) * 7919) % 90}deg`; // any angle, but the same on every page
  const ariaLabel = `Die ${place + 1} shows ${value}: pick it to throw again`;
  const properties = { className: thrown ? "thrown" : "", ariaPressed: false, ariaLabel, onclick };
  const button = el("button", { ...properties, vars: { across, down, turn } }, die(value));
  return button;
}

function reading({ dice, problem, photo }) {
  const values = dice.map(({ value, sure }) => (sure ? value : `${value}?`)).join(" ");
  const total = dice.reduce((sum, { value }) => sum + value, 0);
  const how = photo ? "Your photo, seen from above." : "From below: the top is 7 minus the pips seen.";
  const read = dice.length ? `Read ${values} = ${total}` : "No dice found";
  return [el("b", {}, problem ? `${read}, unsure (${problem})` : read), how];
}

export function showTray(tray) {
  picked.clear();
  $("#lying").replaceChildren(...tray.dice.map(lyingDie));
  $("#seen img").hidden = !tray.id;
  if (tray.id) {
    $("#seen img").src = `/api/seen.jpg?${tray.id}`;
    $("#reading").replaceChildren(...reading(tray));
  }
}

$("#throw").onclick = throwDice;
$("#choose-photo").onclick = () => $("#photo").click();
$("#photo").onchange = ({ target }) => {
  upload(target.files[0]);
  target.value = "";
};
addEventListener("dragover", (event) => state.tray && event.preventDefault());
addEventListener("drop", (event) => {
  if (!state.tray) return;
  event.preventDefault();
  upload(event.dataTransfer.files[0]);
});
