// The screen for the whole table: the dice, the verdict, whose turn it is and the standings. It only shows.
import { $, el } from "./dom.js";
import { draw, hearts, spoken, throwWords } from "./screen.js";
import { speakVerdict } from "./voice.js";
import { follow, state } from "./wire.js";

const MOST_ENTRIES = 5;
const [SMALLEST, STEP] = [0.3, 0.05];

/** Makes a section's type smaller until all of it can be seen: nobody scrolls a television. */
function fit(section) {
  for (let scale = 1; scale > SMALLEST; scale -= STEP) {
    section.style.setProperty("--scale", scale);
    if (section.scrollHeight <= section.clientHeight && section.scrollWidth <= section.clientWidth) return;
  }
}

const fitAll = () => document.querySelectorAll("main > section").forEach(fit);

/** What is being chosen on the tray: the number so far, or the entries around its cursor. */
function choosing({ kind, result, screen, options, value, word, cursor, throw: wantsDice, leads }) {
  if (kind === "number") return el("p", { className: "headline" }, word || `${value}`);
  if (kind === "chips") return options[cursor] && el("p", { className: "headline" }, options[cursor].text);
  if (result || (wantsDice && !leads) || screen.entries.length < 2) return null;
  const first = Math.max(0, Math.min(screen.cursor - 2, screen.entries.length - MOST_ENTRIES));
  const entry = ({ text, ticked }, place) =>
    el("li", { className: place === screen.cursor ? "current" : "" }, ticked ? `✓ ${text}` : text);
  return el("ul", { className: "entries" }, screen.entries.map(entry).slice(first, first + MOST_ENTRIES));
}

function showPrompt(prompt) {
  draw($("#screen"), prompt);
  $("#screen").append(choosing(prompt) ?? "");
  $("#next").textContent = prompt.throw && prompt.next ? throwWords(prompt) : "";
  $("#announcer").textContent = spoken(prompt);
}

function showStandings(pieces) {
  const row = ({ name, health, lines, active }) =>
    el("li", { ariaCurrent: active }, el("b", {}, name), health && hearts(health), lines.length && el("span", {}, lines.join(", ")));
  $("#standings").hidden = !pieces.length;
  $("#standings ol").replaceChildren(...pieces.map(row));
  const acting = pieces.find(({ active }) => active);
  $("#turn").textContent = acting ? `${acting.name}’s turn` : "Yuletray";
}

follow((news) => {
  if (news.prompt) showPrompt(news.prompt);
  if (news.standings) showStandings(news.standings);
  $("#summary").textContent = state.summary;
  if (news.prompt || news.standings) fitAll();
  speakVerdict(state);
});

addEventListener("resize", fitAll);
$("#fill").hidden = !document.fullscreenEnabled;
$("#fill").onclick = () => (document.fullscreenElement ? document.exitFullscreen() : document.documentElement.requestFullscreen());
