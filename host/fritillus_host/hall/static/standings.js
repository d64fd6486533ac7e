// A phone that is a table can get back to it from the scores. A list of guests can be searched.
import { recall } from "./memory.js";

const table = JSON.parse(recall("sessionStorage", "table"));
const link = document.getElementById("way-back");
if (table) Object.assign(link, { href: table.path, textContent: `Back to ${table.name}`, hidden: false });

const bare = (text) => text.normalize("NFKD").replace(/\p{M}/gu, "").replace(/’/g, "'").toLowerCase();

document.getElementById("search")?.addEventListener("input", ({ target }) => {
  const words = bare(target.value).split(/\s+/);
  const rows = [...document.querySelectorAll("[data-names]")];
  for (const row of rows) row.hidden = !words.every((word) => bare(row.dataset.names).includes(word));
  document.getElementById("nobody").hidden = rows.some((row) => !row.hidden);
});
