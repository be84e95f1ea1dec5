const form = document.querySelector("form");
const trouble = document.querySelector("[role=alert]");

async function pair(code) {
  try {
    const response = await fetch("/pair", { method: "POST", body: JSON.stringify({ code }) });
    if (response.ok) location.replace(location.pathname.startsWith("/pair") ? "/" : location.pathname);
    else trouble.textContent = await response.text();
  } catch {
    trouble.textContent = "The tray does not answer. Is it switched on?";
  }
}

function pairIfScanned() {
  const code = location.hash.slice(1);
  history.replaceState(null, "", location.pathname);
  if (code) pair(code);
}

form.addEventListener("submit", (event) => {
  event.preventDefault();
  pair(form.elements.code.value);
});
addEventListener("hashchange", pairIfScanned);
pairIfScanned();
