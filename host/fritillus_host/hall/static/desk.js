// The organiser's pages are plain HTML, with these attributes:
//   data-live    on the body: fetch the page again and again, and mend what has changed
//   data-waits   on the body: load the page again once a ball is open
//   data-post    on a button or form: send a control; with data-sure, after a confirmation
//   data-ask     on a button or form: fetch a question into the dialog
//   data-upload  on a file input: send the file as a control
//   data-outlook on a form in the dialog: fetch how its game will go, whenever it changes
//   data-says    on a link: show these words while it is being fetched
//   data-own     on any element: a script looks after it, so it is never mended
import { keepShowing } from "./outlook.js";
import { byId, checkSize, post, request, timeout, toast } from "./wire.js";

const REFRESH_MS = 1000;
const PATIENCE_MS = 8000;
const dialog = byId("question");
let refreshes = 0;

/** Change only what differs, so that no tap, scroll or half-typed word is lost. */
function mend(old, fresh) {
  if (old.isEqualNode(fresh)) return;
  if (old.nodeName !== fresh.nodeName || old.id !== fresh.id) return old.replaceWith(fresh);
  if (old.nodeType !== Node.ELEMENT_NODE) return void (old.nodeValue = fresh.nodeValue);
  if (old.matches(".problem, [aria-busy], [data-own]")) return;
  for (const name of new Set([...old.getAttributeNames(), ...fresh.getAttributeNames()])) {
    const value = fresh.getAttribute(name);
    if (name === "open" || value === old.getAttribute(name)) continue;
    if (value === null) old.removeAttribute(name);
    else old.setAttribute(name, value);
  }
  mendChildren(old, [...fresh.childNodes]);
}

/** A child with an id stays itself wherever it moves, so a button never changes its meaning. */
function mendChildren(parent, children) {
  const named = new Map([...parent.children].map((child) => [child.id, child]));
  children.forEach((child, at) => {
    const here = parent.childNodes[at] ?? null;
    const old = child.id ? named.get(child.id) : here?.id ? null : here;
    if (old !== here || !old) parent.insertBefore(old ?? child, here);
    if (old) mend(old, child);
  });
  while (parent.childNodes.length > children.length) parent.lastChild.remove();
}

export async function refresh() {
  const mine = ++refreshes;
  try {
    const response = await request(location.href, { signal: timeout(PATIENCE_MS) });
    const page = new DOMParser().parseFromString(await response.text(), "text/html");
    if (mine === refreshes) mend(document.querySelector("main"), page.querySelector("main"));
    byId("lost").hidden = true;
  } catch (error) {
    Object.assign(byId("lost"), { textContent: error.message, hidden: false });
  }
}

/** The server has gone, so this page can fetch no other. */
function stop(lastPage) {
  delete document.body.dataset.live;
  refreshes++;
  dialog.close();
  document.querySelector("nav").remove();
  document.querySelector("main").outerHTML = lastPage;
}

async function keepFresh() {
  if (!("live" in document.body.dataset)) return void (byId("lost").hidden = true);
  if (!document.hidden) await refresh();
  setTimeout(keepFresh, REFRESH_MS);
}

/** Run `work` with `source` marked busy, and show what goes wrong where the eye already is. */
async function attempt(source, work) {
  if (source.hasAttribute("aria-busy")) return;
  source.setAttribute("aria-busy", "true");
  toast("");
  try {
    await work();
  } catch (error) {
    const place = (dialog.contains(source) && !source.matches("form") ? dialog : source).querySelector(".problem");
    if (place) Object.assign(place, { textContent: error.message, hidden: false });
    else toast(error.message, true);
  } finally {
    source.removeAttribute("aria-busy");
  }
}

async function send(source, url, body) {
  await attempt(source, async () => {
    const answer = await post(url, await body());
    if (answer.go) return location.assign(answer.go);
    if (answer.last) return stop(answer.last);
    if (answer.ask) return showQuestion(answer.ask);
    source.querySelector(".problem")?.setAttribute("hidden", "");
    dialog.close();
    toast(answer.say);
    setTimeout(refresh);
  });
}

const showOutlook = keepShowing(() => {
  const form = dialog.querySelector("[data-outlook]");
  return form ? [form.querySelector(".outlook"), `${form.dataset.outlook}&${new URLSearchParams(new FormData(form))}`] : [];
});
dialog.addEventListener("input", showOutlook);

async function showQuestion(url) {
  dialog.innerHTML = await (await request(url)).text();
  showOutlook();
  if (!dialog.open) dialog.showModal();
}

const ask = (source, url) => attempt(source, () => showQuestion(url));

function confirmFirst(button) {
  dialog.innerHTML = `<form><h2></h2><p></p><p class="problem" role="alert" hidden></p>
    <p class="buttons"><button class="chief"></button><button type="button" data-close autofocus>Cancel</button></p></form>`;
  dialog.querySelector("form").dataset.post = button.dataset.post;
  dialog.querySelector("h2").textContent = `${button.textContent}?`;
  dialog.querySelector("p").textContent = button.dataset.sure;
  dialog.querySelector(".chief").textContent = "Yes";
  if (dialog.open) dialog.querySelector("[autofocus]").focus();
  else dialog.showModal();
}

addEventListener("click", ({ target }) => {
  const button = target.closest("button, [data-says]");
  const data = button?.dataset ?? {};
  if ("close" in data) dialog.close();
  else if (data.says) toast(data.says);
  else if (data.ask) ask(button, data.ask);
  else if (data.sure) confirmFirst(button);
  else if (data.post) send(button, data.post, () => null);
});

addEventListener("submit", (event) => {
  event.preventDefault();
  const form = event.target;
  const fields = new URLSearchParams(new FormData(form));
  if (form.dataset.ask) ask(form, `${form.dataset.ask}?${fields}`);
  else send(form, form.dataset.post, () => fields);
});

async function upload(input) {
  const [file] = input.files;
  if (!file) return;
  const url = `${input.dataset.upload}?${new URLSearchParams({ name: file.name })}`;
  await send(input.closest("label"), url, () => {
    checkSize(file, input);
    return file;
  });
  input.value = ""; // so that the same file, once mended, can be chosen again
}

addEventListener("change", ({ target }) => {
  if ("chooses" in target.dataset) {
    for (const group of target.form.querySelectorAll("fieldset")) group.disabled = group.name !== target.value;
  } else if (target.dataset.upload) upload(target);
});

// On a slow phone, a file can be chosen before this script has arrived.
document.querySelectorAll("[data-upload]").forEach(upload);

if ("live" in document.body.dataset) setTimeout(keepFresh, REFRESH_MS);

async function waitForTheBall() {
  const page = await fetch(location.href).then((response) => response.text(), () => "data-waits");
  if (page.includes("data-waits")) setTimeout(waitForTheBall, REFRESH_MS);
  else location.reload();
}

if ("waits" in document.body.dataset) setTimeout(waitForTheBall, REFRESH_MS);
