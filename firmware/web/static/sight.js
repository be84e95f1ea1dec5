// Keeps the prompt in sight, on a page that is taller than the screen.
import { $ } from "./dom.js";

export function bringPromptIntoView() {
  const { top, bottom } = $("#prompt").getBoundingClientRect();
  if (top < 0 || bottom > innerHeight - $(".steps").offsetHeight) $("#prompt").scrollIntoView();
}

/** While the prompt is scrolled away, one line says what it is, and leads back. */
export function showPeek({ screen }) {
  $("#peek").textContent = [screen.title, screen.headline].filter(Boolean).join(": ");
}

new IntersectionObserver((seen) => ($("#peek").hidden = seen.at(-1).isIntersecting)).observe($("#screen"));
$("#peek").onclick = bringPromptIntoView;
