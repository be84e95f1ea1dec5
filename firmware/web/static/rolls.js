// Edits the owner's rolls and tables. A refusal stays beside the text, and its line is selected.
import { $ } from "./dom.js";

const editor = $("#rolls textarea");
const status = $("#rolls [role=status]");
let saved = null;

function say(words, isMistake = false) {
  status.textContent = words;
  status.classList.toggle("mistake", isMistake);
}

function selectLine(number) {
  const lines = editor.value.split("\n");
  const start = lines.slice(0, number - 1).reduce((length, line) => length + line.length + 1, 0);
  editor.focus();
  editor.setSelectionRange(start, start + (lines[number - 1] ?? "").length);
}

const onTheTray = ({ names }) => (names.length ? `On the tray, under Own rolls: ${names.join(", ")}.` : "");
const shown = () => saved && (saved.text || saved.examples);

async function load() {
  if (saved && editor.value !== shown()) return; // never over what is being typed
  const response = await fetch("/api/rolls").catch(() => null);
  if (!response?.ok) return say("The tray does not answer.", true);
  saved = await response.json();
  editor.value = shown();
  editor.disabled = false;
  if (saved.mistake) say(saved.mistake, true);
  else say(saved.text ? onTheTray(saved) : "These are examples. Change them as you like, and save.");
}

async function save() {
  const request = { method: "PUT", body: editor.value };
  const response = await fetch(`/api/rolls?version=${saved?.version}`, request).catch(() => null);
  if (response?.ok) {
    saved = await response.json();
    return say(`Saved. ${onTheTray(saved)}`);
  }
  const refusal = response ? await response.text() : "The tray does not answer.";
  say(`Not saved. ${refusal}`, true);
  const line = refusal.match(/, line (\d+):/);
  if (line) selectLine(Number(line[1]));
}

$("[aria-controls=rolls]").addEventListener("focus", load);
$("[aria-controls=rolls]").addEventListener("click", load); // Safari does not focus a tapped button
$("#rolls button").onclick = save;
