import { showBoard } from "./board.js";
import { showHistory, showLog, showSheets } from "./book.js";
import { showCamera } from "./camera.js";
import "./copy.js";
import { $ } from "./dom.js";
import { showOled } from "./panel.js";
import { showPrompt, showUndo } from "./prompt.js";
import "./rolls.js";
import { showHint, showTray } from "./virtual.js";
import { follow, state } from "./wire.js";

const VIEWS = {
  tray: (tray) => tray && showTray(tray),
  prompt: showPrompt,
  oled: showOled,
  undo: showUndo,
  summary: (summary) => ($("#summary").textContent = summary),
  board: showBoard,
  sheets: showSheets,
  history: showHistory,
  line: showLog,
  camera: showCamera,
};

function show(news) {
  $("main").hidden = false;
  $("main").classList.toggle("virtual", Boolean(state.tray));
  $("#box").hidden = $("#seen").hidden = !state.tray;
  for (const [part, view] of Object.entries(VIEWS)) if (part in news) view(news[part]);
  showHint();
}

function showConnection(live) {
  $("#connection").textContent = live ? "Live" : "Reconnecting";
  document.body.classList.toggle("live", live);
}

follow(show, showConnection);
