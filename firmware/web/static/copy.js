// Puts a whole copy back. Not through `send`, whose queue would wait for the answer on the tray.
import { $ } from "./dom.js";

const picker = $("#put-back input");
const progress = $("#put-back p");

$("#put-back button").onclick = () => picker.click();

picker.onchange = async () => {
  const [file] = picker.files;
  if (!file) return;
  progress.textContent = "Sending. Then answer the question on the tray itself.";
  try {
    const response = await fetch("/api/copy", { method: "POST", body: file });
    progress.textContent = await response.text();
  } catch {
    progress.textContent = "The tray does not answer.";
  }
  picker.value = "";
};
