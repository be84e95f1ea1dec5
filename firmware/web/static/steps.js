// Back, Undo, Redo and Menu, which keep their places and can be tapped faster than the tray replies.
import { $ } from "./dom.js";
import { forgetName, isTypingName } from "./name.js";
import { act, state } from "./wire.js";

let run = Promise.resolve({ passed: [] }); // the prompts that these buttons have left, and the one reached

function step(what) {
  const seen = state.prompt.id;
  run = run.then(async ({ passed, reached }) => {
    const isBehind = passed.includes(seen);
    const prompt = isBehind ? reached : seen;
    const response = await act({ ...what, prompt });
    if (!response) return { passed: [] };
    return { passed: isBehind ? [...passed, prompt] : [prompt], reached: response.headers.get("Next-Prompt") };
  });
}

export function showSteps() {
  for (const [button, what] of [[$("#undo"), isTypingName() ? "the typing" : state.undo], [$("#redo"), state.redo]]) {
    button.ariaDisabled = !what;
    button.title = what ? `${button.textContent} ${what}` : "";
  }
}

$("#back").onclick = () => step({ do: "push", button: "back" });
$("#redo").onclick = () => step({ do: "redo" });
$("#menu").onclick = () => step({ do: "push", button: "ok", held: true });
$("#undo").onclick = () => {
  if (isTypingName()) forgetName();
  else if (state.save) step({ do: "push", button: "back", held: true });
  showSteps();
};
$("#controls").addEventListener("input", showSteps);
