// The dice on the virtual floor that are picked to be thrown again. Where the tray asks which, they are its ticks.
import { act, state } from "./wire.js";

export const picked = new Set(); // places among the lying dice
let promptId = null;

/** Where each of the prompt's dice lies, if it asks for some of these dice to be ticked. */
export function places() {
  const { kind, screen } = state.prompt;
  const lying = state.tray.dice.map(({ value }) => value);
  if (kind !== "several" || !lying.length || screen.faces.length !== lying.length) return null;
  const free = new Set(lying.keys());
  const take = (place) => (free.delete(place) ? place : undefined);
  return screen.faces
    .map(({ value }, place) => (lying[place] === value ? take(place) : undefined))
    .map((found, n) => found ?? take([...free].find((place) => lying[place] === screen.faces[n].value)))
    .map((found) => found ?? take([...free][0])); // a die that was corrected
}

const idAt = (place) => state.prompt.options[places().indexOf(place)].id;
const tick = (value) => act({ do: "draft", prompt: state.prompt.id, value });

export function pick(place) {
  if (places()) tick(idAt(place));
  else if (!picked.delete(place)) picked.add(place);
}

/** Carries the picks from the floor to the tray's question, and from there to the throw. */
export function followPrompt() {
  const { id, options, ticked, dice, result } = state.prompt;
  const [fresh, asked] = [id !== promptId, places()];
  promptId = id;
  if (asked) {
    if (fresh && picked.size) tick([...picked].map(idAt));
    picked.clear();
    options.forEach((option, n) => ticked.includes(option.id) && picked.add(asked[n]));
  } else if (fresh && (result || dice !== picked.size)) {
    picked.clear();
  }
}
