// Keeps a click from doing more than was meant.

const DOUBLE_MS = 400;
const DOUBLE_PX = 24;
// These change what is under the finger. The rest, such as Undo and the dial, are meant to be repeated.
const ANSWERS = "#controls button:not([type=button], [role]), #board :is(button.face, .actions button), #history button, #throw";

let answered = null; // the last click, if it was an answer

/** A mouse counts its clicks. A thumb's double tap is known by its time and place. */
function isSecond(click) {
  if (!answered) return false;
  const near = Math.hypot(click.clientX - answered.clientX, click.clientY - answered.clientY) < DOUBLE_PX;
  return near && (click.detail === 2 || click.timeStamp - answered.timeStamp < DOUBLE_MS);
}

function onClick(click) {
  if (!click.detail) return; // made by a key
  // A button that kept the focus would take the next Space or Enter.
  if (document.activeElement.matches("button")) document.activeElement.blur();
  if (isSecond(click)) {
    click.preventDefault();
    click.stopPropagation();
  } else {
    answered = click.target.closest(ANSWERS) && click;
  }
}

addEventListener("click", onClick, { capture: true });
addEventListener("keydown", (event) => event.repeat && event.key === "Enter" && event.target.matches("button, input") && event.preventDefault());
