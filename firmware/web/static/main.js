import { showBoard } from "./board.js";
import { forgetSearch, showHistory, showLog, showSheets } from "./book.js";
import { showCamera } from "./camera.js";
import "./clicks.js";
import "./copy.js";
import { $ } from "./dom.js";
import "./keys.js";
import { forgetName } from "./name.js";
import { showOled } from "./panel.js";
import "./photo.js";
import { showCloseUp, showPrompt } from "./prompt.js";
import "./rolls.js";
import { showSteps } from "./steps.js";
import { showPicks, showTray } from "./virtual.js";
import { follow, state } from "./wire.js";

const VIEWS = {
  tray: (tray) => tray && showTray(tray),
  prompt: showPrompt,
  oled: showOled,
  summary: (summary) => ($("#summary").textContent = summary),
  board: showBoard,
  sheets: showSheets,
  history: showHistory,
  line: showLog,
  camera: showCamera,
};

let save; // the game that the search and the half-typed name belong to

function show(news) {
  if (!Object.keys(news).length) return;
  if (save !== state.save) {
    save = state.save;
    forgetName();
    forgetSearch();
  }
  $("main").hidden = false;
  $("main").classList.toggle("virtual", Boolean(state.tray));
  $("#box").hidden = $("#seen").hidden = !state.tray;
  for (const [part, view] of Object.entries(VIEWS)) if (part in news) view(news[part]);
  if (state.tray) showPicks();
  showCloseUp();
  showSteps();
}

follow(show);
