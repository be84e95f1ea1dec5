// The card that shows the current prompt.
import { CONTROLS } from "./controls.js";
import { $, el } from "./dom.js";
import { draw, spoken } from "./screen.js";
import { throwDice, throwWords } from "./virtual.js";
import { act, state } from "./wire.js";

let shown = { id: null, stops: [] };

export function showPrompt(prompt) {
  const hadFocus = $("#controls").contains(document.activeElement);
  const fresh = prompt.id !== shown.id;
  if (fresh) build(prompt);
  draw($("#screen"), prompt);
  shown.update?.(prompt);

  // The tray's cursor is the page's default, so Enter and the OK button always mean the same.
  const current = shown.stops[prompt.cursor];
  const moved = prompt.cursor !== shown.cursor;
  shown.cursor = prompt.cursor;
  for (const stop of shown.stops) stop.classList.toggle("current", stop === current);
  if (fresh || moved) requestAnimationFrame(() => slideTo(current));
  if (hadFocus && moved) (current ?? $("#back")).focus({ preventScroll: fresh });

  const words = spoken(prompt);
  if (fresh || words !== $("#announcer").textContent) $("#announcer").replaceChildren(words);
}

/** On a phone with a board, a long list is one row that scrolls sideways. */
function slideTo(entry) {
  const row = entry?.closest(".many");
  if (row) row.scrollLeft += entry.getBoundingClientRect().left - row.getBoundingClientRect().left;
}

function build(prompt) {
  shown = { id: prompt.id, ...CONTROLS[prompt.kind](prompt) };
  const roll = prompt.throw && callToThrow(prompt);
  const order = prompt.result ? [...shown.parts, roll] : [roll, ...shown.parts];
  $("#controls").replaceChildren(...order.filter(Boolean));
  // Where dice are awaited, they are the answer, and no button is.
  $("#controls").classList.toggle("awaiting", Boolean(prompt.throw && !prompt.result && !prompt.leads));
  $("#prompt").dataset.id = prompt.id;
}

function callToThrow({ result, leads }) {
  if (state.tray) return el("button", { className: "roll", onclick: throwDice }, throwWords());
  return (result || leads) && el("p", { className: "faint" }, `Or go straight on: ${throwWords().toLowerCase()}.`);
}

export function showUndo(what) {
  $("#undo").disabled = !what;
  $("#undo").title = what ? `Undo ${what}` : "";
}

// After an answer at the foot of a long list, the next prompt would be out of sight.
$("#controls").onclick = ({ target }) => {
  if (target.matches(".options > :not([role])") && scrollY > $("#prompt").offsetTop) $("#prompt").scrollIntoView();
};

const push = (button, held) => () => act({ do: "push", prompt: shown.id, button, held });
$("#back").onclick = push("back", false);
$("#undo").onclick = push("back", true);
$("#menu").onclick = push("ok", true);
