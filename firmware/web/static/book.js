// The tabs: sheets, history, the dice's fairness, and the downloads.
import { $, el } from "./dom.js";
import { bars, die } from "./screen.js";
import { act, state } from "./wire.js";

const MANY_LINES = 40;
const NO_SHEETS = "Everyone's sheets appear here, in a game that has them.";
const tabs = [...document.querySelectorAll("[role=tab]")];
const search = $("#sheets input");

function open(chosen) {
  for (const tab of tabs) {
    tab.ariaSelected = tab === chosen;
    tab.tabIndex = tab === chosen ? 0 : -1;
    $(`#${tab.getAttribute("aria-controls")}`).hidden = tab !== chosen;
  }
  showLog();
}

export function showSheets() {
  search.hidden = !search.value && state.sheets.flatMap(({ lines }) => lines).length < MANY_LINES;
  const has = (text) => text.toLowerCase().includes(search.value.trim().toLowerCase());
  const sheet = ({ title, lines }) => {
    const items = (has(title) ? lines : lines.filter(has)).map((line) => el("li", {}, line));
    return (has(title) || items.length) && el("article", {}, el("h3", {}, title), el("ul", {}, items));
  };
  $(".sheets").replaceChildren(...state.sheets.map(sheet).filter(Boolean));
  const why = search.value.trim() ? `Nothing on the sheets matches “${search.value.trim()}”.` : NO_SHEETS;
  $("#sheets [role=status]").textContent = $(".sheets").children.length ? "" : why;
}

export function forgetSearch() {
  search.value = "";
  showSheets();
}

export function showHistory(steps) {
  const review = async (step) => {
    if (await act({ do: "review", prompt: state.prompt.id, step })) $("#prompt").scrollIntoView({ block: "nearest" });
  };
  const line = ({ step, text }) => el("li", {}, el("button", { onclick: () => review(step) }, text));
  $("#history ol").replaceChildren(...steps.map(line));
}

function fairness(title, { counts, verdict, explanation }) {
  const chart = bars(counts.map((count, face) => [die(face + 1), count]));
  return el("article", {}, el("h3", {}, title), el("b", {}, verdict), chart, el("p", {}, explanation.join(" ")));
}

function saga({ save, game, summary }) {
  const link = (kind, text, more) => {
    const about = { href: `/export/saga.${kind}?save=${save}`, ariaLabel: `${text}: ${summary}`, ...more };
    return el("a", { className: "button", ...about }, text);
  };
  const links = [link("html", `Read ${game}`, { target: "_blank" }), link("md", `${game} as Markdown`, { download: "" })];
  return el("article", {}, el("h3", {}, summary), el("div", { className: "downloads" }, links));
}

/** Fetched only while it can be seen, since the tray reads its whole log for it. */
export async function showLog() {
  if ($("#fairness").hidden && $("#saga").hidden) return;
  const response = await fetch("/api/log").catch(() => null);
  if (!response?.ok) return;
  const { tonight, ever, games } = await response.json();
  $(".spans").replaceChildren(fairness("Tonight", tonight), fairness("All time", ever));
  $("#games").replaceChildren(...games.map(saga));
}

for (const tab of tabs) {
  tab.onclick = () => open(tab);
  tab.onkeydown = ({ key }) => {
    const step = { ArrowLeft: -1, ArrowRight: 1 }[key];
    if (!step) return;
    const visible = tabs.filter((each) => !each.hidden);
    const next = visible.at((visible.indexOf(tab) + step) % visible.length);
    next.focus();
    open(next);
  };
}
search.oninput = showSheets;
open(tabs[0]);
