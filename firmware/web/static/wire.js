// Talks to the tray.
import { toast } from "./dom.js";

const RETRY_MS = 1000;
const SILENCE_MS = 40_000; // the tray says something every 15 seconds

export const state = {};

/** Keeps `state` up to date through restarts, and calls `onNews` with the parts that changed. */
export function follow(onNews, onConnection = () => {}) {
  const source = new EventSource("/api/state");
  let watchdog = setTimeout(lost, SILENCE_MS);

  function lost() {
    source.close();
    clearTimeout(watchdog);
    onConnection(false);
    setTimeout(async () => {
      const page = await fetch("/", { method: "HEAD" }).catch(() => null);
      if (page?.status === 401) location.reload(); // this device was forgotten
      else follow(onNews, onConnection);
    }, RETRY_MS);
  }

  source.onerror = lost;
  source.onopen = () => onConnection(true);
  source.onmessage = ({ data }) => {
    clearTimeout(watchdog);
    watchdog = setTimeout(lost, SILENCE_MS);
    const news = JSON.parse(data);
    Object.assign(state, news);
    onNews(news);
  };
}

let queue = Promise.resolve();

/** Sends in order. Gives the response, or null once a refusal has been shown. */
export function send(path, body, method = "POST") {
  queue = queue.then(async () => {
    try {
      const response = await fetch(path, { method, body, signal: AbortSignal.timeout(60_000) });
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
