const WATCH_MS = 3000;
const LOST = "The tray does not answer. Is it switched on?";
const form = document.querySelector("form");
const trouble = document.querySelector("[role=alert]");

async function pair(code) {
  try {
    const response = await fetch("/pair", { method: "POST", body: JSON.stringify({ code }) });
    if (response.ok) location.replace(location.pathname.startsWith("/pair") ? "/" : location.pathname);
    else trouble.textContent = await response.text();
  } catch {
    trouble.textContent = LOST;
  }
}

/** Says when the tray is lost, and goes on by itself if this browser was paired in another tab. */
async function watch() {
  const page = await fetch(location.pathname, { method: "HEAD", signal: AbortSignal.timeout(WATCH_MS) }).catch(() => null);
  if (!page) trouble.textContent = LOST;
  else if (page.ok && !location.pathname.startsWith("/pair")) location.reload();
  else if (trouble.textContent === LOST) trouble.textContent = "";
}

function pairIfScanned() {
  const code = location.hash.slice(1);
  history.replaceState(null, "", location.pathname);
  if (code) pair(code);
}

form?.addEventListener("submit", (event) => {
  event.preventDefault();
  pair(form.elements.code.value);
});
addEventListener("hashchange", pairIfScanned);
pairIfScanned();
setInterval(watch, WATCH_MS);
