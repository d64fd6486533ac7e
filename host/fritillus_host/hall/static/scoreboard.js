// The laptop sends each part ready made. This puts it in place, turns pages, and times each glory.
import { fit } from "./fitting.js";
import { byId, follow } from "./wire.js";

const TABLES_A_LEAF = 16;
const LEAF_MS = 9000;
const GLORY_MS = 3500;
const HURRIED_GLORY_MS = 1200;
const LAST_THROW_MS = 8000;
const MOST_GLORIES_WAITING = 12;

const tables = byId("tables");
const niches = new Map();
const glories = new Map(); // all that stand, by name
let waiting = [];
let proclaimed;
const motto = byId("glory").innerHTML;
let shining = false;
let leaf = 0;
const stage = { final: null, podium: null, "last-throw": null };
let holding; // the timer, while the final's last throw keeps the podium waiting

function show(parts, whole) {
  if (whole) {
    const gone = [...Object.keys(stage), "announcement", ...niches.keys(), ...glories.keys()].map((name) => [name, null]);
    parts = { ...Object.fromEntries(gone), ...parts };
  }
  let rearranged = false;
  showStage(parts);
  for (const [name, html] of Object.entries(parts)) {
    if (name.startsWith("table-")) rearranged = showTable(name, html, whole) || rearranged;
    else if (name.startsWith("venus-")) showVenus(name, html, whole);
    else if (!(name in stage)) place(name, html);
  }
  if (rearranged) arrange();
}

const placed = new Map();

function place(name, html) {
  if (placed.get(name) === html) return;
  placed.set(name, html);
  const box = byId(name);
  const height = box.offsetHeight;
  Object.assign(box, { innerHTML: html ?? "", hidden: html === null });
  fit(box);
  if (box.offsetHeight !== height) fit(); // the others have more room now, or less
}

/** A page that was watching the final holds its last throw; one opened later has missed it. */
function showStage(parts) {
  const watching = stage.final;
  for (const name of Object.keys(stage)) if (name in parts) stage[name] = parts[name];
  if (watching && stage["last-throw"]) {
    clearTimeout(holding);
    holding = setTimeout(() => {
      holding = undefined;
      showStage({});
    }, LAST_THROW_MS);
  }
  const held = holding && stage["last-throw"];
  place("final", held || stage.final);
  place("podium", held ? null : stage.podium);
}

/** True if a table came or went. */
function showTable(name, html, whole) {
  const known = niches.has(name);
  if (html === null) {
    niches.get(name)?.remove();
    return niches.delete(name);
  }
  if (!known) niches.set(name, Object.assign(document.createElement("div"), { className: "niche" }));
  const niche = niches.get(name);
  const thrown = () => niche.querySelector(".dice")?.getAttribute("aria-label");
  const before = thrown();
  niche.innerHTML = html;
  niche.classList.toggle("fresh", known && !whole && thrown() !== before);
  fit(niche);
  return !known;
}

const numberOf = (niche) => Number(niche.firstElementChild.dataset.table);

function arrange() {
  tables.replaceChildren(...[...niches.values()].sort((a, b) => numberOf(a) - numberOf(b)));
  turnTo(leaf);
}

/** Leaves share the tables evenly, so that a seventeenth is not left on a page of its own. */
function turnTo(wanted) {
  const leaves = Math.ceil(niches.size / TABLES_A_LEAF) || 1;
  const each = Math.ceil(niches.size / leaves) || 1;
  const columns = Math.ceil(Math.sqrt(each));
  leaf = (wanted + leaves) % leaves;
  tables.style.setProperty("--columns", columns);
  tables.style.setProperty("--rows", Math.ceil(each / columns));
  [...tables.children].forEach((niche, at) => {
    niche.classList.toggle("overleaf", Math.floor(at / each) !== leaf);
    if (leaves > 1) niche.classList.remove("fresh");
  });
  byId("leaves").textContent = leaves > 1 ? `Page ${leaf + 1} of ${leaves}` : "";
  fit(tables);
}

function showVenus(name, html, whole) {
  const known = glories.has(name);
  if (html === null) {
    glories.delete(name);
    waiting = waiting.filter((other) => other !== name);
    if (name === proclaimed) withdraw();
    return;
  }
  glories.set(name, html);
  if (whole || name === proclaimed) proclaim(name);
  else if (!known && waiting.push(name) > MOST_GLORIES_WAITING) waiting.shift();
  if (!shining) shine();
}

function proclaim(name) {
  proclaimed = name;
  byId("glory").innerHTML = glories.get(name) ?? motto;
  fit(byId("glory"));
}

/** The Venus on show no longer counts, so the last that does takes its place. */
function withdraw() {
  byId("frieze").classList.remove("shining");
  proclaim([...glories.keys()].findLast((name) => !waiting.includes(name)));
}

function shine() {
  shining = waiting.length > 0;
  byId("frieze").classList.toggle("shining", shining);
  if (!shining) return;
  proclaim(waiting.shift());
  setTimeout(shine, waiting.length ? HURRIED_GLORY_MS : GLORY_MS);
}

tables.addEventListener("click", ({ target }) => {
  const niche = target.closest(".niche");
  if (!niche) return;
  if ("playable" in document.body.dataset) location.assign(`/desk/table/${numberOf(niche)}/play`);
  else if (niche.matches(".near") || niche.querySelector(".board")) niche.classList.toggle("near");
  fit(niche);
});
addEventListener("keydown", ({ key }) => {
  const step = { ArrowLeft: -1, ArrowRight: 1 }[key];
  if (step) turnTo(leaf + step);
});
byId("fill-screen").onclick = () =>
  document.fullscreenElement ? document.exitFullscreen() : document.documentElement.requestFullscreen();
setInterval(() => niches.size > TABLES_A_LEAF && turnTo(leaf + 1), LEAF_MS);
follow("/live", show);
