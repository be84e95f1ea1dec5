// The virtual tray's front: the OLED and four buttons.
import { $ } from "./dom.js";
import { act } from "./wire.js";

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

export const push = (button, held = false) => act({ do: "push", button, held });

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
// A press here takes the focus from any field, so that the keys are the tray's again.
$("#box").onmousedown = (event) => {
  event.preventDefault();
  document.activeElement.blur();
};
