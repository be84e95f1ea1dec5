// The game's board: a card for each piece. It knows pieces, and no game.
import { $, el, toast } from "./dom.js";
import { hearts } from "./screen.js";
import { act, state } from "./wire.js";

const EVERYONE = "";
const view = $("#board select");

const use = (piece, action) => act({ do: "tap", prompt: state.prompt.id, piece: piece.id, action });

function card(piece) {
  const flags = ["active", "targeted", "waiting"].filter((flag) => piece[flag]);
  if (piece.health?.[0] === 0) flags.push("down");
  const face = [
    piece.token && el("span", { className: "token" }, piece.token),
    el("b", {}, piece.name),
    piece.health && hearts(piece.health),
    piece.lines.map((line) => el("small", {}, line)),
    piece.waiting && el("span", { className: "unseen" }, "Yet to act"),
  ];
  const tappable = { className: "face", title: piece.tap, onclick: () => use(piece, null) };
  const tag = ({ text, meaning }) => el("button", { onclick: () => toast(`${text}: ${meaning}`) }, text);
  const action = (text, place) => el("button", { onclick: () => use(piece, place) }, text);
  return el(
    "article",
    { className: ["piece", ...flags].join(" "), id: `piece-${piece.id}` },
    piece.tap ? el("button", tappable, ...face) : el("div", { className: "face" }, ...face),
    piece.tags.length && el("div", { className: "tags" }, piece.tags.map(tag)),
    piece.actions.length && el("div", { className: "actions" }, piece.actions.map(action)),
  );
}

/** Offers the whole board, one group or one piece, and keeps this device's choice while it exists. */
function offerViews(pieces, groups) {
  const views = [
    [EVERYONE, "Everyone"],
    ...groups.map((group) => [`group ${group}`, group]),
    ...pieces.map(({ id, name }) => [`piece ${id}`, name]),
  ];
  if (view.dataset.views !== JSON.stringify(views)) {
    view.dataset.views = JSON.stringify(views);
    view.replaceChildren(...views.map(([value, text]) => el("option", { value }, text)));
  }
  view.value = views.some(([value]) => value === localStorage.view) ? localStorage.view : EVERYONE;
}

export function showBoard() {
  const pieces = state.board;
  const groups = [...new Set(pieces.map(({ group }) => group))];
  const focused = document.activeElement.closest(".piece")?.id;
  $("#board").hidden = !pieces.length;
  offerViews(pieces, groups);
  const shown = pieces.filter(({ id, group }) => [EVERYONE, `group ${group}`, `piece ${id}`].includes(view.value));
  const section = (group) => {
    const cards = shown.filter((piece) => piece.group === group).map(card);
    return cards.length ? [el("h3", {}, group), el("div", { className: "pieces" }, cards)] : [];
  };
  $("#groups").replaceChildren(...groups.flatMap(section));
  if (focused) document.getElementById(focused)?.querySelector("button")?.focus({ preventScroll: true });
}

view.onchange = () => {
  localStorage.view = view.value;
  showBoard();
};
