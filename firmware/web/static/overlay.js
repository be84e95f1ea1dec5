// Shows each result for as long as the tray does, and a little longer.
import { $ } from "./dom.js";
import { draw } from "./screen.js";
import { follow } from "./wire.js";

follow(({ prompt }) => {
  if (!prompt) return;
  if (prompt.result) draw($("main"), { screen: { ...prompt.screen, notice: "" }, result: true });
  $("main").classList.toggle("showing", Boolean(prompt.result));
});
