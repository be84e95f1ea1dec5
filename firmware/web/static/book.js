// The tabs: sheets, history, the dice's fairness, and the downloads.
import { $, el } from "./dom.js";
import { bars, die } from "./screen.js";
import { act, state } from "./wire.js";

const MANY_LINES = 40;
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

/** Fetched only while it can be seen, since the tray reads its whole log for it. */
export async function showLog() {
  if ($("#fairness").hidden && $("#saga").hidden) return;
  const response = await fetch("/api/log").catch(() => null);
  if (!response?.ok) return;
  const { tonight, ever, games } = await response.json();
  $(".spans").replaceChildren(fairness("Tonight", tonight), fairness("All time", ever));
  const links = ({ save, summary }) => [
    el("a", { className: "button", href: `/export/saga.html?save=${save}`, target: "_blank" }, `Read: ${summary}`),
    el("a", { className: "button", href: `/export/saga.md?save=${save}`, download: "" }, "The same in Markdown"),
  ];
  $("#games").replaceChildren(...games.flatMap(links));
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
