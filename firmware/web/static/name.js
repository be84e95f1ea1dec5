// The field for a name. There is only one, so that half a name outlasts whatever the tray shows meanwhile.
import { el, toast } from "./dom.js";
import { act, state } from "./wire.js";

const about = { ariaLabel: "Type your own", placeholder: "Type your own", autocapitalize: "words", autocomplete: "off" };
const input = el("input", { required: true, spellcheck: false, enterKeyHint: "done", ...about });

export async function answerName(prompt, value) {
  const typed = input.value;
  forgetName();
  if (!(await act({ do: "answer", prompt: prompt.id, value }))) input.value = typed + input.value;
}

function onsubmit(event) {
  event.preventDefault();
  if (state.prompt.kind !== "name") return toast("The tray is showing something else. The name will keep.");
  input.blur();
  answerName(state.prompt, input.value.trim());
}

const form = el("form", { className: "typed", onsubmit }, input, el("button", {}, "Use it"));

/** The field, if this prompt asks for a name or someone is in the middle of typing one. */
export function nameField(prompt) {
  if (prompt.kind === "name") input.maxLength = prompt.longest;
  else if (!input.value || document.activeElement !== input) return null;
  return form;
}

export const isTypingName = () => form.isConnected && input.value !== "";

export function forgetName() {
  input.value = "";
}
