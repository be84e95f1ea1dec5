// The keyboard: what is typed goes to the prompt's field, and on the virtual tray the other keys are its buttons.
import { $ } from "./dom.js";
import { isTypingName } from "./name.js";
import { push } from "./panel.js";
import { throwDice } from "./virtual.js";
import { act, state } from "./wire.js";

const KEYS = {
  arrowup: () => push("up"),
  arrowdown: () => push("down"),
  enter: () => (isTypingName() ? $(".typed").requestSubmit() : push("ok")),
  escape: () => push("back"),
  backspace: () => push("back"),
  m: () => push("ok", true),
  u: () => $("#undo").click(),
  r: () => $("#redo").click(),
  t: throwDice,
  " ": throwDice,
};
for (let digit = 0; digit < 10; digit++) KEYS[digit] = () => act({ do: "key", digit });

/** The field that this key belongs in, though nobody has clicked it. */
function fieldFor(key) {
  const isText = [...key].length === 1 || key === "dead" || (key === "backspace" && isTypingName());
  if (state.prompt.kind === "name" && isText) return $(".typed input");
  return /^[-\d]$/.test(key) ? $(".dial input") : null;
}

/** What has its own use for this key, when it has the focus. */
function owners(key) {
  if (key === "enter" || key === " ") return "input, textarea, select, button, a, [role=tabpanel]:focus-visible";
  return key.startsWith("arrow") ? "input, textarea, select, #book" : "input, textarea, select";
}

addEventListener("keydown", (event) => {
  const key = event.key?.toLowerCase();
  const isShortcut = (event.ctrlKey || event.metaKey || event.altKey) && !event.getModifierState("AltGraph");
  if (!key || !state.prompt || isShortcut || event.target.closest(owners(key))) return;
  const field = fieldFor(key);
  if (field) {
    field.focus();
    if (field.type === "number") field.select();
  } else if (state.tray && Object.hasOwn(KEYS, key)) {
    event.preventDefault();
    if (!event.repeat || key.startsWith("arrow")) KEYS[key]();
  }
});
