// Talking to the laptop: controls, live feeds, and saying how it went.

const SILENT_MS = 5000; // three of the server's pulses
const RETRY_MS = 1000;
const TOAST_MS = 4000;
export const NO_ANSWER = "The laptop did not answer. Check the Wi-Fi, and that Fritillus is running.";

export const byId = (id) => document.getElementById(id);

/** Resolves to the response, or throws an Error whose message is fit to show. */
export async function request(url, options = {}) {
  let response;
  try {
    response = await fetch(url, { headers: { "X-Fritillus": "1" }, ...options });
  } catch {
    throw new Error(NO_ANSWER);
  }
  if (response.ok) return response;
  const answer = await response.json().catch(() => ({}));
  throw Object.assign(new Error(answer.problem ?? NO_ANSWER), { passed: answer.passed });
}

export async function post(url, body, signal) {
  const response = await request(url, { method: "POST", body, signal });
  return response.json().catch(() => Promise.reject(new Error(NO_ANSWER)));
}

/** Safari 15 has no AbortSignal.timeout. */
export function timeout(ms) {
  const controller = new AbortController();
  setTimeout(() => controller.abort(), ms);
  return controller.signal;
}

export function checkSize(file, input) {
  const most = Number(input.dataset.mostBytes);
  if (file.size > most) {
    throw new Error(`That file is over ${Math.floor(most / 1e6)} MB. Choose a smaller one.`);
  }
}

let toastTimer;

/** A problem stays until it is tapped; other words, long enough to read. */
export function toast(words, isProblem = false) {
  const box = byId("toast");
  Object.assign(box, { textContent: words, hidden: !words, className: isProblem ? "problem" : "" });
  box.onclick = () => (box.hidden = true);
  clearTimeout(toastTimer);
  if (!isProblem) toastTimer = setTimeout(box.onclick, TOAST_MS + 60 * words.length);
}

/** Calls `show(parts, whole)` as a feed changes, through restarts and lost Wi-Fi alike. */
export function follow(url, show, onRefused = () => {}) {
  let source, timer;
  const reconnectIn = (ms) => {
    clearTimeout(timer);
    timer = setTimeout(giveUp, ms);
  };

  // A laptop that is frozen or asleep keeps its connections open, and only falls silent.
  function giveUp() {
    byId("lost").hidden = false;
    connect();
  }

  function connect() {
    source?.close();
    clearTimeout(timer);
    // A browser allows six connections to one server, so a hidden tab gives its own up.
    if (document.hidden) return;
    source = new EventSource(url);
    reconnectIn(SILENT_MS);
    for (const kind of ["whole", "change", "pulse"]) {
      source.addEventListener(kind, ({ data }) => {
        byId("lost").hidden = true;
        reconnectIn(SILENT_MS);
        if (data) show(JSON.parse(data), kind === "whole");
      });
    }
    source.onerror = () => {
      if (source.readyState === EventSource.CLOSED) onRefused();
      source.close();
      byId("lost").hidden = false;
      reconnectIn(RETRY_MS * (1 + Math.random()));
    };
  }

  document.addEventListener("visibilitychange", connect);
  connect();
}
