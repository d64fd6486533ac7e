// A phone that is a table can get back to it from the scores. The list of guests can be searched,
// and is fetched again when the scoreboard has news.
import { recall } from "./memory.js";
import { byId, follow, request } from "./wire.js";

// Every guest may have this page open, so a mere throw waits longer than a result or a call.
const RESULT_MS = 2000;
const THROW_MS = 15_000;

const table = JSON.parse(recall("sessionStorage", "table"));
if (table) {
  const textContent = `Back to ${table.name}`;
  Object.assign(byId("way-back"), { href: table.path, textContent, hidden: false });
}

const bare = (text) =>
  text.normalize("NFKD").replace(/\p{M}/gu, "").replace(/’/g, "'").toLowerCase();

function search() {
  const words = bare(byId("search").value).split(/\s+/);
  const rows = [...document.querySelectorAll("[data-names]")];
  for (const row of rows) {
    row.hidden = !words.every((word) => bare(row.dataset.names).includes(word));
  }
  byId("nobody").hidden = !words[0] || rows.some((row) => !row.hidden);
}

let timer;
let dueAt = Number.POSITIVE_INFINITY;

async function refresh() {
  dueAt = Number.POSITIVE_INFINITY;
  try {
    const html = await (await request("/standings")).text();
    const page = new DOMParser().parseFromString(html, "text/html");
    byId("places").replaceWith(page.getElementById("places"));
    search();
  } catch {
    refreshWithin(THROW_MS);
  }
}

function refreshWithin(ms) {
  if (dueAt <= performance.now() + ms) return;
  const wait = (ms * (1 + Math.random())) / 2;
  dueAt = performance.now() + wait;
  clearTimeout(timer);
  timer = setTimeout(refresh, wait);
}

if (byId("search")) {
  byId("search").addEventListener("input", search);
  follow("/live", (parts) => {
    const news = ["standings", "final", "podium"].some((name) => name in parts);
    refreshWithin(news ? RESULT_MS : THROW_MS);
  });
}
