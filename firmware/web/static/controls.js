// The controls for each kind of prompt. Each carries the id of the prompt that it was made for.
import { el } from "./dom.js";
import { answerName } from "./name.js";
import { act } from "./wire.js";

const TYPING_MS = 600; // for so long after a change here, what the tray says may be an older value's echo

const answer = (prompt, value) => act({ do: "answer", prompt: prompt.id, value });
const draft = (prompt, value) => act({ do: "draft", prompt: prompt.id, value });

function choice(prompt, className = prompt.options.length > 6 ? "options many" : "options", choose = answer) {
  const stops = prompt.options.map(({ id, text }) => el("button", { onclick: () => choose(prompt, id) }, text));
  return { parts: [el("div", { className }, stops)], stops };
}

function several(prompt) {
  let ticked;
  const done = el("button", { onclick: () => answer(prompt, ticked) }, "Done");
  const boxes = prompt.options.map(({ id, text }) =>
    el("button", { role: "checkbox", onclick: () => draft(prompt, id) }, text),
  );
  const update = (now) => {
    ticked = now.ticked;
    done.ariaDisabled = !now.ready;
    prompt.options.forEach(({ id }, place) => (boxes[place].ariaChecked = ticked.includes(id)));
  };
  const list = el("div", { className: boxes.length > 4 ? "options many" : "options" }, boxes);
  return { parts: [list, done], stops: [done, ...boxes], update };
}

function number(prompt) {
  let [latest, unsettled] = [null, 0]; // the tray's value, and how many changes here it may not have yet
  const changed = async () => {
    if (!input.validity.valid) return;
    unsettled++;
    await draft(prompt, input.valueAsNumber);
    await new Promise((done) => setTimeout(done, TYPING_MS));
    if (!--unsettled && input.validity.valid && input.valueAsNumber !== latest) input.value = latest;
  };
  const step = (by, text, ariaLabel) => {
    const onclick = () => {
      input.stepUp(by);
      changed();
    };
    return el("button", { type: "button", ariaLabel, onclick }, text);
  };
  const limits = { min: prompt.low, max: prompt.high, required: true };
  const input = el("input", { type: "number", ariaLabel: prompt.screen.title, oninput: changed, ...limits });
  const word = el("output");
  const ok = el("button", {}, "OK");
  const update = (now) => {
    if (!unsettled && now.value !== latest) input.value = now.value;
    latest = now.value;
    word.value = now.word;
  };
  const onsubmit = (event) => {
    event.preventDefault();
    answer(prompt, input.valueAsNumber);
  };
  const dial = el("form", { className: "dial", onsubmit }, step(-1, "−", "Less"), input, step(1, "+", "More"), word, ok);
  return { parts: [dial], stops: [ok], update };
}

/** Each gives its `parts`, the `stops` of the tray's cursor, and perhaps an `update` for the same prompt. */
export const CONTROLS = {
  choice,
  chips: (prompt) => choice(prompt, "options chips"),
  several,
  number,
  name: (prompt) => choice(prompt, "options many", answerName),
  private: () => ({ parts: [], stops: [] }),
};
