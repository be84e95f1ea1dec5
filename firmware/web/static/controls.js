// The controls for each kind of prompt. Each carries the id of the prompt that it was made for.
import { el } from "./dom.js";
import { act } from "./wire.js";

const TYPING_MS = 600; // for so long after a change here, the tray's echo of an older value is ignored

const answer = (prompt, value) => act({ do: "answer", prompt: prompt.id, value });
const draft = (prompt, value) => act({ do: "draft", prompt: prompt.id, value });

function form(className, onSubmit, ...children) {
  const onsubmit = (event) => {
    event.preventDefault();
    onSubmit();
  };
  return el("form", { className, onsubmit }, children);
}

function choice(prompt, className = prompt.options.length > 6 ? "options many" : "options") {
  const stops = prompt.options.map(({ id, text }) => el("button", { onclick: () => answer(prompt, id) }, text));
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
  let touched = -Infinity;
  const changed = () => {
    touched = performance.now();
    if (input.validity.valid) draft(prompt, input.valueAsNumber);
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
    if (performance.now() - touched > TYPING_MS) input.value = now.value;
    word.value = now.word;
  };
  const submit = () => answer(prompt, input.valueAsNumber);
  const dial = form("dial", submit, step(-1, "−", "Less"), input, step(1, "+", "More"), word, ok);
  return { parts: [dial], stops: [ok], update };
}

function name(prompt) {
  const ready = choice(prompt, "options many");
  const about = { ariaLabel: "Type a name", placeholder: "Type a name", autocapitalize: "words", autocomplete: "off" };
  const input = el("input", { maxLength: prompt.longest, required: true, ...about });
  const typed = form("typed", () => answer(prompt, input.value.trim()), input, el("button", {}, "Use it"));
  return { parts: [typed, ...ready.parts], stops: ready.stops };
}

/** Each gives its `parts`, the `stops` of the tray's cursor, and perhaps an `update` for the same prompt. */
export const CONTROLS = {
  choice,
  chips: (prompt) => choice(prompt, "options chips"),
  several,
  number,
  name,
  private: () => ({ parts: [], stops: [] }),
};
