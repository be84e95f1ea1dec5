// Talks to the tray.
import { $, toast } from "./dom.js";

const RETRY_MS = 1000;
const SILENCE_MS = 12_000; // the tray says something every 5 seconds
const PATIENCE_MS = 60_000;

export const state = {};
let lost = false;

function showConnection(live) {
  lost = !live;
  document.body.classList.toggle("live", live);
  document.body.classList.toggle("lost", lost);
  const words = live ? "Live" : "Lost the tray. Reconnecting…";
  if ($("#connection").textContent !== words) $("#connection").textContent = words;
}

/** Keeps `state` up to date through restarts, and calls `onNews` with the parts that changed. */
export function follow(onNews, onLost = () => {}) {
  let source, timer;

  function after(ms, then) {
    clearTimeout(timer);
    timer = setTimeout(then, ms);
  }

  function connect() {
    source?.close();
    source = new EventSource("/api/state");
    after(SILENCE_MS, lose);
    source.onerror = lose;
    source.onmessage = ({ data }) => {
      after(SILENCE_MS, lose);
      showConnection(true);
      const news = JSON.parse(data);
      Object.assign(state, news);
      onNews(news);
    };
  }

  function lose() {
    source.close();
    showConnection(false);
    onLost();
    after(RETRY_MS, async () => {
      const page = await fetch("/", { method: "HEAD", signal: AbortSignal.timeout(SILENCE_MS) }).catch(() => null);
      if (page?.status === 401) location.reload(); // this device was forgotten
      else connect();
    });
  }

  // A phone that wakes holds a dead connection, and has not been counting the silence.
  document.addEventListener("visibilitychange", () => document.hidden || connect());
  addEventListener("offline", connect);
  connect();
}

let queue = Promise.resolve();

/** Sends in order. Gives the response, or null once a refusal has been shown. */
export function send(path, body, method = "POST") {
  queue = queue.then(async () => {
    try {
      if (lost) throw new Error(); // or it might arrive long after it was meant
      const response = await fetch(path, { method, body, signal: AbortSignal.timeout(PATIENCE_MS) });
      if (response.ok) return response;
      toast(await response.text());
    } catch {
      toast("The tray does not answer.");
    }
    return null;
  });
  return queue;
}

export const act = (what) => send("/api/act", JSON.stringify(what));
