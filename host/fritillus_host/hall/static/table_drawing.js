// What a table's page shows of a view: the verdict, the dice, the pot, the purses and whose turn.
import { byId } from "./wire.js";

const COIN = ["", "head", "ship"];

export function make(tag, text = "", more = {}) {
  return Object.assign(document.createElement(tag), { textContent: text, ...more });
}

export const faceName = (kind, face) => (!face ? "blank" : kind === "coin" ? COIN[face] : String(face));

export function die(kind, face) {
  const drawing = byId(`die-${kind}-${face}`).content.firstElementChild.cloneNode(true);
  drawing.classList.toggle("blank", !face);
  drawing.ariaHidden = true;
  return drawing;
}

export const inPlay = (view) => ["turn", "moves", "entry"].includes(view.kind);
export const entering = (view, draft) => inPlay(view) && (view.kind === "entry" || draft.marks.some(Boolean));

export function draw(view, draft) {
  const { game } = view;
  const playing = inPlay(view);
  byId("title").textContent = game?.title ?? "";
  byId("rules-title").textContent = game ? `The rules of ${game.title}` : "No game is in play";
  byId("stage").hidden = byId("seats").hidden = !playing;
  byId("sheet").hidden = playing;
  byId("call").replaceChildren(...(playing ? call(view) : []));
  if (playing) {
    drawStage(view, draft);
    drawSeats(view);
  } else {
    byId("sheet").querySelector("h2").textContent = view.headline;
    byId("sheet").querySelector(".lines").replaceChildren(...view.lines.map((line) => make("p", line.replace("\t", ": "))));
    drawDice(byId("sheet").querySelector(".dice"), view.dice);
  }
  const words = spoken(view);
  if (byId("said").textContent !== words) byId("said").textContent = words;
}

function call({ game, call }) {
  if (game.turn === null) return [make("b", call)];
  return [make("b", call), make("span", game.prompt ? `to ${game.prompt}` : "to throw")];
}

/** Dice that are already there are left alone, since they may be rolling. */
function drawDice(tray, dice) {
  const [kind, faces] = dice ?? ["", []];
  const label = faces.map((face) => faceName(kind, face)).join(" ");
  if (tray.getAttribute("aria-label") !== label || tray.dataset.kind !== kind) tray.replaceChildren(...faces.map((face) => die(kind, face)));
  Object.assign(tray, { role: "img", ariaLabel: label, hidden: !faces.length });
  tray.dataset.kind = kind;
  tray.style.setProperty("--count", faces.length);
}

function markDice({ dice, marked }) {
  [...byId("dice").children].forEach((die, at) => {
    die.classList.toggle("marked", marked.includes(dice[1][at]));
    die.classList.toggle("idle", marked.length > 0 && !marked.includes(dice[1][at]));
  });
}

function drawStage(view, draft) {
  const { game } = view;
  const note = view.automatic ? "Made-up guests are playing. Tap, and they stand back." : [view.news, view.aside, view.warning].filter(Boolean).join(" · ");
  Object.assign(byId("warning"), { textContent: note, hidden: !note });
  let [headline, lines] = [view.headline, view.lines];
  if (entering(view, draft)) [headline, lines] = [view.kind === "entry" ? headline : "The dice", ["Tap a die to change it"]];
  else if (game.waiting && !view.fresh) [headline, lines] = ["Waiting for a guest", ["The game goes on when they are back"]];
  else if (game.turn === null && !view.fresh) [headline, lines] = [view.news || "The game is over", []];
  else if (!game.begun) lines = [`The lot falls to ${view.call}`];
  byId("headline").textContent = headline;
  byId("story").replaceChildren(...lines.map((line, at) => make(at ? "small" : "span", line)));
  if (!entering(view, draft)) drawDice(byId("dice"), view.dice);
  byId("dice").dataset.effect = entering(view, draft) ? "" : view.effect;
  if (!entering(view, draft)) markDice(view);
  byId("stage").className = view.fresh && !entering(view, draft) ? view.cue : "";
  byId("pot").hidden = game.pot === null;
  byId("pot").querySelector("b").textContent = game.pot;
}

function drawSeats({ game, deeds, fresh }) {
  const rows = game.seats.map(({ name, purse, standing, won }, seat) => {
    const deed = deeds.find(([whose, what]) => fresh && whose === seat && what !== "is out")?.[1];
    const row = make("li", "", { className: won ? "won" : standing, ariaCurrent: seat === game.turn });
    row.append(make("span", name), make("i", standing || deed || ""), make("b", game.scored ? String(purse).replace("-", "−") : ""));
    return row;
  });
  byId("seats").replaceChildren(...rows);
  byId("seats").classList.toggle("crowded", rows.length > 6);
  byId("seats").classList.toggle("unscored", !game.scored);
}

function spoken(view) {
  const { game, dice } = view;
  const faces = dice && `Dice: ${dice[1].map((face) => faceName(dice[0], face)).join(", ")}`;
  const words = [faces, view.headline, ...view.lines];
  if (inPlay(view)) words.push(game.pot !== null && `Pot ${game.pot}`, call(view).map((part) => part.textContent).join(" "));
  return [...words, view.news, view.warning].filter(Boolean).join(". ");
}
