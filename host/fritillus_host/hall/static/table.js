// A table's page. It draws the view that the laptop sends, and each tap answers that view by name.
import "./table_awake.js";
import { remember } from "./memory.js";
import { draw, make } from "./table_drawing.js";
import { offer } from "./table_offers.js";
import { shrunk } from "./table_photo.js";
import { sound } from "./table_sound.js";
import { byId, checkSize, follow, NO_ANSWER, post, request, timeout, toast } from "./wire.js";

const BOUNCE_MS = 300; // two taps closer than this are one
const PATIENCE_MS = 5000;
const TRIES = 3;
const HERE_EVERY_MS = 5000;
const PHOTO_PATIENCE_MS = 60_000;

let view;
let sending = ""; // the view whose answer is on its way
let cameraView; // the view at which the camera was opened
let readyAt = 0;

// What has been tapped so far towards a choice: the faces of real dice, or a piece.
const draft = { key: "", marks: [], mending: -1, piece: "", byHand: false };

function redraw() {
  draw(view, draft);
  offer(view, draft, { choose, undo, join, guarded, redraw, photograph });
}

/** Once the laptop is heard again, a complaint that it was not would only invite a second tap. */
function heard() {
  if (byId("toast").textContent === NO_ANSWER) toast("");
}

function setSending(id) {
  sending = id;
  document.body.classList.toggle("sending", Boolean(id));
}

function show(parts, whole) {
  const [run, count] = (parts.view ?? view).id.split("-");
  const [oldRun, oldCount] = view?.id.split("-") ?? [];
  // A choice's answer and the feed race each other.
  if (run === oldRun && Number(count) < Number(oldCount)) return;
  heard();
  if ("board" in parts) {
    byId("board").innerHTML = parts.board;
    document.body.classList.toggle("boarded", Boolean(parts.board));
  }
  if ("rules" in parts)
    byId("rules")
      .querySelector("ol")
      .replaceChildren(...parts.rules.map((rule) => make("li", rule)));
  if ("story" in parts) byId("history").textContent = parts.story;
  const before = view;
  view = parts.view ?? view;
  document.body.dataset.view = view.id;
  const key = JSON.stringify([
    view.position,
    view.kind,
    view.entry,
    view.kind === "entry" && view.dice,
  ]);
  if (key !== draft.key) {
    const marks = view.kind === "entry" ? [...view.dice[1]] : Array(view.entry?.[2] ?? 0).fill(0);
    Object.assign(draft, { key, marks, mending: -1, piece: "", byHand: false });
  }
  redraw();
  if (before && view.id !== before.id) {
    setSending("");
    readyAt = performance.now() + Math.max(view.guard_ms, BOUNCE_MS);
    if (view.position !== before.position && !whole) celebrate();
    else if (view.cue === "refused" && view.kind === "notice") sound("refused");
  }
}

function celebrate() {
  const rolled = view.fresh && view.dice;
  if (rolled && !matchMedia("(prefers-reduced-motion: reduce)").matches) {
    [...byId("dice").children].forEach((die, at) => {
      const from = `translate(${at % 2 ? 40 : -40}%, -70%) rotate(${at % 2 ? 300 : -260}deg) scale(0.6)`;
      die.animate(
        { transform: [from, "none"] },
        { duration: 300 + 35 * at, easing: "cubic-bezier(.2,.8,.3,1.1)" },
      );
    });
  }
  sound(rolled ? "rattle" : "", view.cue);
}

/** A tap that comes on the heels of a new view was meant for the one before it. */
function guarded(act) {
  const now = performance.now();
  if (now >= readyAt) return act();
  readyAt = Math.max(readyAt, now + BOUNCE_MS);
  toast("One tap is enough. Look, and then tap again.");
}

/** Safari fails a POST on a connection that has just closed. A view's id makes a repeat safe. */
async function postAgainIfLost(url, body, signal) {
  for (let tries = 1; ; tries++) {
    try {
      return await post(url, body, signal);
    } catch (error) {
      // If a repeat is too late, the first try did arrive, and the feed is bringing its verdict.
      if (tries > 1 && error.passed) return {};
      if (error.message !== NO_ANSWER || signal.aborted || tries === TRIES) throw error;
    }
  }
}

/** Resolves to whether the laptop took it. */
async function send(url, body, patienceMs) {
  if (sending) return toast("Still waiting for the laptop to answer the last tap.");
  const { id } = view;
  setSending(id);
  toast("");
  try {
    show(await postAgainIfLost(url, await body(), timeout(patienceMs)));
    return true;
  } catch (error) {
    if (error.message !== NO_ANSWER || view.id === id) toast(error.message, true);
  } finally {
    if (sending === id) setSending("");
  }
}

function answer(url, fields) {
  return send(url, () => new URLSearchParams({ view: view.id, ...fields }), PATIENCE_MS);
}

const choose = (choice) => answer("choose", { choice });
const join = (name) => (name ? answer("join", { name }) : choose("join"));

async function undo() {
  const words = `${view.undo} is taken back.`;
  if (await choose("undo")) toast(words);
}

function photograph() {
  cameraView = view.id;
  byId("camera").click();
}

byId("camera").onchange = async ({ target: input }) => {
  const [file] = input.files;
  if (!file) return;
  const photo = async () => {
    toast("Reading the photo…");
    const small = await shrunk(file);
    checkSize(small, input);
    return small;
  };
  await send(`photo?view=${cameraView ?? view.id}`, photo, PHOTO_PATIENCE_MS);
  if (!byId("toast").className) toast("");
  input.value = "";
};

byId("show-rules").onclick = () => byId("rules").showModal();
byId("rules").querySelector("button").onclick = () => byId("rules").close();
byId("main").onclick = byId("menu").onclick = () => toast("The laptop has not answered yet.");
addEventListener("keydown", (event) => {
  if (event.key !== " " || event.target !== document.body || event.repeat) return;
  event.preventDefault();
  byId("main").click();
});

/** The desk may have switched this table off; its page then offers to start it again. */
async function lookAgain() {
  const page = await request("./").then(
    (response) => response.text(),
    () => "",
  );
  if (page && !page.includes('id="stage"')) location.reload();
}

const { table } = document.body.dataset;
if (table)
  remember("sessionStorage", "table", JSON.stringify({ name: table, path: location.pathname }));
setInterval(
  () => document.hidden || post("here", null, timeout(PATIENCE_MS)).then(heard, () => {}),
  HERE_EVERY_MS,
);
follow("view", show, lookAgain);
