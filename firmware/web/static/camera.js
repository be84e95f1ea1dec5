// The live view. It fetches a picture at a time and only while it is seen; the tray then ends it by itself.
import { $ } from "./dom.js";
import { send, state } from "./wire.js";

const RETRY_MS = 700;
const [picture, words, button] = [$("#camera img"), $("#camera .picture p"), $("#camera button")];
let [fetching, wasAsking] = [false, false];

async function keepFetching() {
  fetching = true;
  while (state.camera?.shown) {
    const wanted = !$("#camera").hidden && !document.hidden;
    if (wanted) picture.src = `/api/camera.jpg?${Date.now()}`;
    const got = wanted && (await picture.decode().then(() => true, () => false));
    picture.hidden = !(got && state.camera?.shown);
    if (!got) await new Promise((done) => setTimeout(done, RETRY_MS));
  }
  fetching = false;
}

export function showCamera(camera) {
  $("[aria-controls=camera]").hidden = !camera;
  button.textContent = camera?.shown ? "Stop watching" : "Ask to see the camera";
  button.ariaDisabled = Boolean(camera?.asking);
  if (camera?.shown) words.textContent = "Waiting for a picture. Is the camera paused?";
  else if (camera?.asking) words.textContent = "Waiting for the tray's answer. Choose Allow on its own screen.";
  else words.textContent = wasAsking ? "The tray did not allow it." : "Nobody here is watching";
  wasAsking = camera?.asking && !camera.shown;
  if (!camera?.shown) picture.hidden = true;
  else if (!fetching) keepFetching();
}

button.onclick = () => state.camera.asking || send("/api/camera", null, state.camera.shown ? "DELETE" : "POST");
