// Draws a screen's parts large, for the page, the table's screen and the overlay.
import { el } from "./dom.js";

const MOST_HEARTS = 6;
// Each face's pips, as cells of a grid of nine.
const PIPS = [[], [4], [2, 6], [2, 4, 6], [0, 2, 6, 8], [0, 2, 4, 6, 8], [0, 2, 3, 5, 6, 8]];

export function die(value) {
  const pips = PIPS[value].map((cell) => el("i", { vars: { row: 1 + Math.floor(cell / 3), column: 1 + (cell % 3) } }));
  return el("span", { className: `die face-${value}`, role: "img", ariaLabel: value || "blank" }, pips);
}

export function hearts([now, most]) {
  const text = most > MOST_HEARTS || now > most ? `♥ ${now}/${most}` : "♥".repeat(now) + "♡".repeat(most - now);
  return el("span", { className: "hearts", role: "img", ariaLabel: `${now} of ${most}` }, text);
}

export function bars(counts) {
  const most = Math.max(1, ...counts.map(([, count]) => count));
  const bar = ([label, count]) =>
    el("li", { vars: { share: count / most } }, el("b", {}, `${count}`), el("i"), label);
  return el("ol", { className: "bars" }, counts.map(bar));
}

function faces({ faces, total }) {
  const face = ({ value, marked, label }) => el("span", { className: marked ? "marked" : "" }, die(value), label);
  const sign = faces.reduce((sum, { value }) => sum + value, 0) === total ? "= " : "→ ";
  const sum = total !== null && el("b", { className: "total" }, `${faces.length ? sign : ""}${total}`);
  return el("div", { className: faces.length > 5 ? "faces many" : "faces" }, faces.map(face), sum);
}

function map(spots) {
  const crosses = spots.map(([across, down]) => el("i", { vars: { across, down } }, "×"));
  return el("div", { className: "map", role: "img", ariaLabel: "Where in the tray" }, crosses);
}

export function draw(into, { screen, odds, result }) {
  const parts = [
    screen.notice && el("p", { className: "notice" }, screen.notice),
    screen.title && el("h2", {}, screen.title),
    (screen.faces.length || screen.total !== null) && faces(screen),
    screen.headline && el("p", { className: result ? "headline verdict" : "headline" }, screen.headline),
    screen.spots.length && map(screen.spots),
    screen.bars.length && bars(screen.bars),
    ...screen.body.map((line) => el("p", {}, line)),
    odds && el("p", { className: "odds" }, odds),
  ];
  into.replaceChildren(...parts.filter(Boolean));
}

/** The same for a screen reader. */
export function spoken({ screen }) {
  const dice = screen.faces.filter((face) => face.value).map((face) => `${face.label} ${face.value}`.trim());
  const total = screen.total !== null && `Total ${screen.total}`;
  const parts = [screen.notice, screen.title, dice.length && `Dice ${dice.join(", ")}`, total, screen.headline];
  return [...parts, ...screen.body].filter(Boolean).join(". ");
}

/** Says how many dice a prompt would take, and for which roll. */
export function throwWords({ dice, next }) {
  const count = dice ? `${dice} ${dice === 1 ? "die" : "dice"}` : "the dice";
  return next ? `Throw ${count} (${next})` : `Throw ${count}`;
}
