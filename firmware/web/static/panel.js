// The virtual tray's front: the OLED, four buttons, and their keys.
import { $ } from "./dom.js";
import { throwDice } from "./virtual.js";
import { act, state } from "./wire.js";

const HOLD_MS = 600;
const REPEAT_MS = 100;
const [LIT, DARK] = [[223, 244, 255, 255], [0, 0, 0, 255]];

export function showOled(base64) {
  const bytes = atob(base64);
  const picture = new ImageData(128, 64);
  for (let pixel = 0; pixel < 128 * 64; pixel++) {
    picture.data.set(bytes.charCodeAt(pixel >> 3) & (128 >> (pixel & 7)) ? LIT : DARK, 4 * pixel);
  }
  $("#oled").getContext("2d").putImageData(picture, 0, 0);
}

const push = (button, held = false) => act({ do: "push", button, held });

for (const key of document.querySelectorAll("[data-button]")) {
  const { button } = key.dataset;
  let timer, held;
  const hold = () => {
    held = true;
    push(button, true);
    if (button === "up" || button === "down") timer = setTimeout(hold, REPEAT_MS);
  };
  key.onpointerdown = () => {
    held = false;
    timer = setTimeout(hold, HOLD_MS);
  };
  key.onpointerup = key.onpointerleave = () => clearTimeout(timer);
  key.onclick = ({ detail: clicks }) => (held && clicks) || push(button);
  key.oncontextmenu = (event) => event.preventDefault();
}
// A click leaves no focus here, or Enter would repeat it instead of being OK.
$("#box").onmousedown = (event) => {
  event.preventDefault();
  document.activeElement.blur();
};

const KEYS = {
  arrowup: () => push("up"),
  arrowdown: () => push("down"),
  enter: () => push("ok"),
  escape: () => push("back"),
  backspace: () => push("back"),
  m: () => push("ok", true),
  u: () => push("back", true),
  t: throwDice,
  " ": throwDice,
};
for (let digit = 0; digit < 10; digit++) KEYS[digit] = () => act({ do: "key", digit });

addEventListener("keydown", (event) => {
  const key = event.key?.toLowerCase();
  const owners = key === "enter" || key === " " ? "input, #book, button" : "input, #book";
  const taken = event.ctrlKey || event.metaKey || event.altKey || event.target.closest(owners);
  if (!state.tray || taken || !Object.hasOwn(KEYS, key)) return;
  event.preventDefault();
  if (!event.repeat || key.startsWith("arrow")) KEYS[key]();
});
