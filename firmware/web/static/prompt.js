// The card that shows the current prompt.
import { CONTROLS } from "./controls.js";
import { $, el } from "./dom.js";
import { nameField } from "./name.js";
import { draw, spoken, throwWords } from "./screen.js";
import { bringPromptIntoView, showPeek } from "./sight.js";
import { throwDice } from "./virtual.js";
import { state } from "./wire.js";

let shown = { id: null, stops: [] };

export function showPrompt(prompt) {
  const hadFocus = document.activeElement.matches("#controls button, .dial input");
  const fresh = prompt.id !== shown.id;
  if (fresh) build(prompt);
  draw($("#screen"), prompt);
  shown.update?.(prompt);
  $(".go-on")?.replaceChildren(prompt.throw ? `Or just ${throwWords(prompt).replace("Throw", "throw")}.` : "");

  // The tray's cursor is the page's default, so Enter and the OK button always mean the same.
  const current = shown.stops[prompt.cursor];
  const moved = prompt.cursor !== shown.cursor;
  shown.cursor = prompt.cursor;
  for (const stop of shown.stops) stop.classList.toggle("current", stop === current);
  if (fresh || moved) requestAnimationFrame(() => slideTo(current));
  if (hadFocus && moved) ($(".awaiting .roll") ?? current ?? $("#back")).focus({ preventScroll: fresh });

  const asksAboutDice = prompt.close_up || prompt.screen.spots.length;
  const isTyping = document.activeElement.matches("input, textarea");
  if (fresh && asksAboutDice && !isTyping) requestAnimationFrame(bringPromptIntoView);
  showPeek(prompt);

  const words = spoken(prompt);
  if (fresh || words !== $("#announcer").textContent) $("#announcer").replaceChildren(words);
}

/** On a phone with a board, a long list is a few rows that scroll sideways. */
function slideTo(entry) {
  const list = entry?.closest(".many");
  if (!list) return;
  const [inner, outer] = [entry.getBoundingClientRect(), list.getBoundingClientRect()];
  if (inner.left < outer.left || inner.right > outer.right) list.scrollLeft += inner.left - outer.left - outer.width / 4;
}

function build(prompt) {
  shown = { id: prompt.id, ...CONTROLS[prompt.kind](prompt) };
  const roll = callToThrow(prompt);
  const order = prompt.result || prompt.kind === "several" || !state.tray ? [...shown.parts, roll] : [roll, ...shown.parts];
  // The name's field is not taken out and put back, which would close a phone's keyboard.
  const field = nameField(prompt);
  for (const part of [...$("#controls").children]) if (part !== field) part.remove();
  $("#controls").append(...[!field?.isConnected && field, ...order].filter(Boolean));
  // Where dice are awaited, they are the answer, and no button is.
  $("#controls").classList.toggle("awaiting", Boolean(prompt.throw && !prompt.result && !prompt.leads));
  $("#prompt").dataset.id = prompt.id;
}

/** On a list, what dice would do changes with the cursor and the ticks, so it is worded later. */
function callToThrow({ throw: wanted, result, leads }) {
  if (state.tray) return (wanted || leads) && el("button", { className: "roll", onclick: throwDice });
  return ((wanted && result) || leads) && el("p", { className: "faint go-on" });
}

/** A question about one die has its picture: from the virtual tray, or from a camera that may be seen. */
export function showCloseUp() {
  const { close_up: wanted, id } = state.prompt;
  const source = (state.tray && "seen") || (state.camera?.shown && "camera");
  const address = wanted && source ? `/api/${source}/die.jpg?${id}` : "";
  $("#close-up").hidden = !address;
  if (address && $("#close-up img").getAttribute("src") !== address) $("#close-up img").src = address;
  $("#close-up figcaption").textContent = state.tray?.photo ? "In your photo" : "From below, a die is 7 minus the pips seen";
}

$("#close-up img").onerror = () => ($("#close-up").hidden = true);

// After an answer at the foot of a long list, the next prompt would be out of sight.
$("#controls").onclick = ({ target }) => {
  if (target.matches(".options > :not([role])") && scrollY > $("#prompt").offsetTop) $("#prompt").scrollIntoView();
};
