// Photos of the player's own dice, chosen or dropped.
import { $, toast } from "./dom.js";
import { land } from "./virtual.js";
import { state } from "./wire.js";

const LARGEST_BYTES = 25_000_000;
const LONGEST_SIDE = 2048;

/** An upright JPEG in place of a large photo. One that this browser cannot decode is left to the tray. */
async function scaledDown(photo) {
  const whole = await createImageBitmap(photo).catch(() => null);
  const scale = whole ? LONGEST_SIDE / Math.max(whole.width, whole.height) : 1;
  if (scale >= 1) return photo;
  const canvas = document.createElement("canvas");
  [canvas.width, canvas.height] = [whole.width, whole.height].map((side) => Math.ceil(side * scale));
  const pen = canvas.getContext("2d");
  pen.imageSmoothingQuality = "high";
  pen.drawImage(whole, 0, 0, canvas.width, canvas.height);
  whole.close();
  return (await new Promise((done) => canvas.toBlob(done, "image/jpeg", 0.92))) ?? photo;
}

async function upload(file) {
  if (!file) return;
  const path = `/api/photo?prompt=${state.prompt.id}`;
  const photo = await scaledDown(file);
  if (photo.size > LARGEST_BYTES) toast("That is over 25 MB. Send a smaller copy.");
  else land(path, photo);
}

$("#choose-photo").onclick = () => $("#photo").click();
$("#photo").onchange = ({ target }) => {
  upload(target.files[0]);
  target.value = "";
};

// Left alone, the browser would open the file in the page's place.
const hasFiles = (event) => event.dataTransfer.types.includes("Files");
addEventListener("dragover", (event) => hasFiles(event) && event.preventDefault());
addEventListener("drop", (event) => {
  if (!hasFiles(event)) return;
  event.preventDefault();
  if (state.tray) upload(event.dataTransfer.files[0]);
  else toast("This tray reads its own camera, and takes no photos.");
});
