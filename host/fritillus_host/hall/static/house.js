// The form for house games. It only turns fields into rules and back: the laptop judges them.
import { refresh } from "./desk.js";
import { keepShowing } from "./outlook.js";
import { byId, checkSize, post, toast } from "./wire.js";

const UNCOUNTED = ["take_pot", "nothing"];
const ANY_SUM = [1, 36];
const hands = byId("hands");
let kept; // the form as it was last opened or saved
let editing; // the title of the saved game that is in the form, if one is

const field = (place, name) => place.querySelector(`[name="${name}"]`);
const typed = (place, name) => field(place, name).value.trim();
/** What is not a number goes as it was typed, to be refused by name. */
const number = (text) => (/^\d+$/.test(text) ? Number(text) : text);

function handOf(row) {
  const hand = { name: typed(row, "name"), when: {}, do: typed(row, "do") };
  const faces = typed(row, "faces").match(/[^\s,;+-]/gu);
  const sum = [typed(row, "from"), typed(row, "to")];
  if (faces) hand.when.faces = faces.map(number);
  if (typed(row, "alike")) hand.when.alike = number(typed(row, "alike"));
  if (sum.some(Boolean)) hand.when.sum = sum.map((end, at) => (end ? number(end) : ANY_SUM[at]));
  if (!UNCOUNTED.includes(hand.do)) hand.amount = number(typed(row, "amount"));
  if (typed(row, "again")) hand.again = true;
  if (typed(row, "forfeit")) hand.forfeit = typed(row, "forfeit");
  return hand;
}

function draft() {
  const [title, dice, die] = ["title", "dice", "die"].map((name) => typed(byId("rules"), name));
  return JSON.stringify(
    { title, dice: number(dice), die, hands: [...hands.children].map(handOf) },
    null,
    2,
  );
}

function fillIn(place, values) {
  for (const [name, value] of Object.entries(values)) field(place, name).value = value ?? "";
}

function addHand({ name, when = {}, do: deed = "pay", amount, again, forfeit }) {
  const row = byId("hand").content.firstElementChild.cloneNode(true);
  fillIn(row, {
    name,
    faces: when.faces?.join(" "),
    alike: when.alike,
    from: when.sum?.[0],
    to: when.sum?.[1],
  });
  fillIn(row, { do: deed, amount: amount || 1, again: again || "", forfeit });
  hands.append(row);
  return row;
}

const everything = () => draft() + stakes().filter(([name]) => name !== "table");

function open(rules, savedAs) {
  if (kept && kept !== everything() && !confirm("Leave the changes that you have not saved?"))
    return;
  const { hands: written, counters = 10, credit = false, rounds = 0, ...heading } = rules;
  fillIn(byId("rules"), heading);
  fillIn(byId("stakes"), {
    "option-counters": counters,
    "option-credit": credit ? "yes" : "no",
    "option-rounds": rounds,
  });
  hands.replaceChildren();
  written.forEach(addHand);
  [kept, editing] = [everything(), savedAs];
  changed();
}

function stakes() {
  return [...byId("stakes").querySelectorAll("[name]")].map(({ name, value }) => [name, value]);
}

function address(verb) {
  return `/desk/house/${verb}?${new URLSearchParams(stakes())}`;
}

const showTrial = keepShowing(() => [
  byId("trial"),
  address("try"),
  { method: "POST", body: draft() },
]);

function changed() {
  for (const row of hands.children)
    field(row, "amount").disabled = UNCOUNTED.includes(typed(row, "do"));
  showTrial();
}

const telling = (work) => (event) => work(event).catch((error) => toast(error.message, true));

const sameTitle = (one, other) => one?.trim().normalize() === other.trim().normalize();

async function keep(verb) {
  const title = typed(byId("rules"), "title");
  await refresh(); // another desk may have saved one
  const saved = [...document.querySelectorAll("[data-saved]")];
  const taken = saved.some(({ dataset }) => sameTitle(dataset.saved, title));
  const question = `Another game is saved as “${title}”. Replace it with this one?`;
  if (taken && !sameTitle(editing, title) && !confirm(question)) return;
  const sent = everything();
  toast((await post(address(verb), draft())).say);
  [kept, editing] = [sent, title];
  await refresh();
}

byId("save").onclick = telling(() => keep("save"));
byId("send").onclick = telling(() => keep("send"));
byId("download").onclick = telling(async () => {
  const rules = await post(address("read"), draft());
  const file = new Blob([JSON.stringify(rules, null, 2)], { type: "application/json" });
  const link = { href: URL.createObjectURL(file), download: `${rules.title}.json` };
  Object.assign(document.createElement("a"), link).click();
  kept = everything();
});
byId("load").onchange = telling(async ({ target }) => {
  const [file] = target.files;
  target.value = ""; // so that the same file, once mended, can be chosen again
  checkSize(file, target);
  open(await post(`/desk/house/read?${new URLSearchParams({ name: file.name })}`, file));
});
byId("add").onclick = () => {
  field(addHand({}), "name").focus();
  changed();
};
byId("workshop").oninput = changed;

addEventListener("click", ({ target }) => {
  const { rules, saved, shift } = target.dataset;
  const row = target.closest("li");
  if (rules) open(JSON.parse(rules), saved);
  if (shift === "up") row.previousElementSibling.before(row);
  if (shift === "out") row.remove();
  if (shift) changed();
});
addEventListener("beforeunload", (event) => {
  if (kept !== everything()) event.preventDefault();
});

const [, example] = document.querySelectorAll("[data-rules]");
const first = (document.querySelector("[data-saved]") ?? example).dataset;
open(JSON.parse(first.rules), first.saved);
