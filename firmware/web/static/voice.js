// Speaks each new verdict, and each undo, in the browser's own voice.
import { $ } from "./dom.js";

const button = $("#speak");
let told = null; // the journal's line that was last dealt with

const isOn = () => localStorage.speak === "yes";

function say(words) {
  speechSynthesis.cancel();
  // In capitals, a voice may spell a word out.
  const utterance = new SpeechSynthesisUtterance(words.toLowerCase().replaceAll("→", "at"));
  utterance.lang = "en";
  utterance.onerror = ({ error }) => error === "not-allowed" && turn(false); // after a reload, it takes a tap
  speechSynthesis.speak(utterance);
}

function turn(on) {
  localStorage.speak = on ? "yes" : "no";
  button.ariaPressed = on;
}

export function speakVerdict({ line, jump, prompt: { result, screen, gist } }) {
  const isNew = told !== null && told !== line;
  told = line;
  const verdict = result ? [screen.total, screen.headline || screen.title, gist] : [];
  const words = [...new Set([jump, ...verdict].map((part) => `${part ?? ""}`))].filter(Boolean).join(". ");
  if (isNew && words && isOn()) say(words);
}

button.hidden = !window.speechSynthesis;
button.ariaPressed = isOn();
button.onclick = () => {
  turn(!isOn());
  if (isOn()) say("Verdicts will be spoken.");
  else speechSynthesis.cancel();
};
