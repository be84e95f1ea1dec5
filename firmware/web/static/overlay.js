// Shows each result for just as long as the tray does, and each undo for a few seconds.
import { $ } from "./dom.js";
import { draw } from "./screen.js";
import { follow, state } from "./wire.js";

const JUMP_MS = 6000;
const NOTHING = { title: "", faces: [], total: null, headline: "", spots: [], bars: [], body: [] };

let [line, notice, timer] = [null, "", null];

function show() {
  const { result, screen } = state.prompt;
  draw($("main"), { screen: { ...(result ? screen : NOTHING), notice }, result });
  $("main").classList.toggle("showing", Boolean(result || notice));
}

function tell(words) {
  notice = words;
  clearTimeout(timer);
  if (words) timer = setTimeout(() => tell(""), JUMP_MS);
  show();
}

function onNews(news) {
  if (line !== null && line !== state.line) tell(state.jump);
  else if (news.prompt) show();
  line = state.line;
}

function onLost() {
  clearTimeout(timer);
  [line, notice] = [null, ""];
  $("main").replaceChildren();
  $("main").classList.remove("showing");
}

follow(onNews, onLost);
