// What a table's page offers: the main button, Undo, a key for each face, the moves and the menus.
import { byId, toast } from "./wire.js";
import { die, entering, faceName, inPlay, make } from "./table_drawing.js";

/** `act` has `choose(choice)`, `undo()`, `join(name)`, `guarded(deed)`, `photograph()` and `redraw()`. */
export function offer(view, draft, act) {
  const chooser = (choice) => () => act.guarded(choice === "photo" ? act.photograph : () => act.choose(choice));
  const byHand = inPlay(view) && view.entry && (view.choices[0][0] !== "photo" || draft.byHand);
  let plan;
  if (byHand) plan = offerDice(view, draft, act);
  else if (view.kind === "moves") plan = offerMoves(view, draft, act);
  else if (view.kind === "turn") plan = offerTurn(view, draft, act, chooser);
  else plan = offerSheet(view, act, chooser);
  const { label, deed, why, keys = [] } = plan;
  const focused = [...byId("keys").children].indexOf(document.activeElement);
  byId("keys").replaceChildren(...keys);
  keys[focused]?.focus();
  Object.assign(byId("main"), { textContent: label, ariaDisabled: !deed, onclick: deed ?? (() => toast(why ?? label)) });
  // Among another guest's dice, Undo would be taken for a way to mend those.
  Object.assign(byId("undo"), { hidden: !view.undo || entering(view, draft) || draft.byHand, onclick: () => act.guarded(act.undo) });
  byId("undo").querySelector("small").textContent = view.undo ?? "";
  byId("menu").onclick = () => (view.ways.includes("menu") ? act.choose("menu") : toast("The menu is closed just now."));
  if (view.kind !== "moves") byId("board").onclick = () => toast("No move is due. Use the button below.");
}

const key = (label, onclick, more = {}) => make("button", label, { type: "button", onclick, ...more });

function offerTurn(view, draft, act, chooser) {
  const [choice, label] = view.choices[0] ?? [];
  if (!choice) return { label: "The ball is over", why: "There is no rematch. Valete!" };
  const byHand = () => {
    draft.byHand = true;
    act.redraw();
  };
  return { label, deed: chooser(choice), keys: choice === "photo" ? [key("Enter the dice by hand", byHand)] : [] };
}

/** The faces stay on the phone until all are in, so no tap waits for the network. */
function offerDice(view, draft, act) {
  const [kind, faces] = view.entry;
  const { marks } = draft;
  const next = draft.mending >= 0 ? draft.mending : marks.indexOf(0);
  const set = (at, face, mending = -1) => () => {
    if (at < 0) return toast(face ? "Every die is in. Tap one above to change it." : "No die has been entered yet.");
    toast("");
    marks[at] = face;
    draft.mending = mending;
    act.redraw();
  };
  const dieKey = (face, label, onclick, more) => {
    const button = key("", onclick, { ariaLabel: label, className: "die", ...more });
    button.append(die(kind, face));
    return button;
  };
  if (entering(view, draft)) {
    const label = (face, at) => `Die ${at + 1}: ${faceName(kind, face)}`;
    Object.assign(byId("dice"), { role: "group", ariaLabel: "The dice entered", hidden: false });
    byId("dice").style.setProperty("--count", marks.length);
    byId("dice").replaceChildren(...marks.map((face, at) => dieKey(face, label(face, at), set(at, face, at), { ariaCurrent: at === next })));
  }
  const keys = faces.map((face) => dieKey(face, faceName(kind, face), set(next, face)));
  keys.push(key("⌫", set(marks.map(Boolean).lastIndexOf(true), 0), { ariaLabel: "Take back the last die" }));
  if (view.kind === "entry") keys.push(key("Back", () => act.choose("back")));
  if (marks.includes(0)) return { keys, label: `Tap what die ${next + 1} shows`, why: "Throw your dice, then tap each face in the row above." };
  return { keys, label: "Score these dice", deed: () => act.choose(`dice ${marks.join(" ")}`) };
}

/** A piece and then where it goes, on the board. Whatever is not on the board gets a key. */
function offerMoves({ moves, only_move }, draft, act) {
  const places = [...byId("board").querySelectorAll("[data-place]")];
  const onBoard = (move) => places.some(({ dataset }) => dataset.place === move.split("-")[0]);
  const starts = new Set(moves.filter(onBoard).map((move) => move.split("-")[0]));
  const piece = draft.piece || (starts.size === 1 && moves[0].includes("-") ? [...starts][0] : "");
  const play = (move) => act.choose(`move ${move}`);
  const tap = (place) => {
    const move = [`${piece}-${place}`, place].find((one) => moves.includes(one));
    if (move) return play(move);
    if (!starts.has(place)) return toast(piece ? "That piece cannot go there. Tap a green place." : "Tap one of the golden places.");
    toast("");
    draft.piece = place === draft.piece ? "" : place;
    act.redraw();
    byId("board").querySelector(".target")?.focus({ preventScroll: true });
  };
  byId("board").firstElementChild?.setAttribute("role", "group");
  for (const place of places) {
    const name = place.dataset.place;
    const look = moves.includes(`${piece}-${name}`) ? "target" : name === piece ? "chosen" : starts.has(name) ? "open" : "";
    place.setAttribute("class", look);
    place.setAttribute("tabindex", look ? 0 : -1);
    Object.assign(place, { role: look ? "button" : null, ariaLabel: look ? `${look === "target" ? "To " : ""}${name}` : null });
    place.onkeydown = ({ key }) => ["Enter", " "].includes(key) && tap(name);
  }
  byId("board").onclick = ({ target }) => tap(target.closest("[data-place]")?.dataset.place);
  const keys = moves.filter((move) => !onBoard(move)).map((move) => key(move, () => act.guarded(() => play(move))));
  if (moves.length === 1) return { label: only_move ?? `Play ${moves[0]}`, deed: () => act.guarded(() => play(moves[0])) };
  if (!starts.size) return { keys, label: "Make your call", why: "Tap one of the calls just above." };
  return { keys, label: piece ? "Tap where it goes" : "Tap the board", why: "Moves are tapped on the board, where it is lit." };
}

function offerSheet(view, act, chooser) {
  const back = view.choices.find(([choice]) => choice === "back");
  const [chief] = view.numbers ? [] : back ? [back] : view.choices;
  const buttons = view.choices
    .filter((one) => one !== chief)
    .map(([choice, label]) => (choice === "join" ? newcomer(label, act) : key(label, chooser(choice), { className: choice === "yes" ? "grave" : "" })));
  const field = view.numbers && dial(view);
  byId("sheet").querySelector(".choices").replaceChildren(...(field ? [field.row] : []), ...buttons);
  if (field) return { label: "Set", deed: () => field.input.reportValidity() && act.choose(`number ${Number(field.input.value)}`) };
  return chief ? { label: chief[1], deed: chooser(chief[0]) } : { label: view.headline, why: view.lines.join(" ") };
}

// It outlasts its view, so that a name is still there if the menu has closed meanwhile.
const lateName = make("input", "", { placeholder: "A late guest's name", ariaLabel: "A late guest's name", maxLength: 80, autocomplete: "off" });

function newcomer(label, act) {
  const form = make("form", "", { className: "newcomer" });
  form.append(lateName, make("button", label));
  form.onsubmit = async (event) => {
    event.preventDefault();
    if (await act.join(lateName.value.trim())) lateName.value = "";
  };
  return form;
}

function dial({ numbers: [min, max, step], at, headline }) {
  const input = make("input", "", { type: "number", min, max, step, value: at, required: true, ariaLabel: headline });
  const row = make("div", "", { className: "dial" });
  row.append(key("−", () => input.stepDown(), { ariaLabel: "Fewer" }), input, key("+", () => input.stepUp(), { ariaLabel: "More" }));
  return { row, input };
}
