// Text is never cut or broken. Each element of the class "fit" has its size times --fit, and that
// goes down until all of its text lies inside it.

const STEP = 0.93;
const SMALLEST = 0.2;

function texts(box) {
  const walker = document.createTreeWalker(box, NodeFilter.SHOW_TEXT);
  const found = [];
  while (walker.nextNode()) found.push(walker.currentNode);
  return found.filter((text) => text.data.trim() && !text.parentElement.closest("svg"));
}

/** A browser would end a line at the hyphen of a double name. */
function keepWordsWhole(box) {
  for (const text of texts(box)) {
    const pieces = text.data.split(/(\S+[-‐–]\S+)/);
    if (pieces.length === 1 || text.parentElement.matches("data")) continue;
    const word = (textContent) => Object.assign(document.createElement("data"), { textContent });
    text.replaceWith(...pieces.map((piece, at) => (at % 2 ? word(piece) : piece)));
  }
}

function spills(box) {
  const range = document.createRange();
  const sticksOut = (text) => {
    range.selectNode(text);
    const ink = range.getBoundingClientRect();
    // A line's box is taller than its letters, and is rounded to whole pixels.
    const slack = 1 + Number.parseFloat(getComputedStyle(text.parentElement).fontSize) / 8;
    for (let around = text.parentElement; around !== box.parentElement; ) {
      const { left, right, top, bottom } = around.getBoundingClientRect();
      if (ink.left < left - 1 || ink.right > right + 1) return true;
      if (around === box && (ink.top < top - slack || ink.bottom > bottom + slack)) return true;
      around = around.parentElement;
    }
    return false;
  };
  const last = box.lastElementChild?.getBoundingClientRect().bottom ?? 0;
  return last > box.getBoundingClientRect().bottom + 2 || texts(box).some(sticksOut);
}

/** The boxes within it are fitted afresh at each size, since they may then need less help. */
function shrink(part) {
  const isBox = part.matches(".fit");
  const outermost = (box) => box.parentElement.closest(".fit") === part.closest(".fit");
  const within = [...part.querySelectorAll(".fit")].filter(outermost);
  if (isBox) keepWordsWhole(part);
  for (let size = 1; size > SMALLEST; size *= STEP) {
    if (isBox) part.style.setProperty("--fit", size);
    within.forEach(shrink);
    if (!(isBox && part.offsetWidth && spills(part))) return;
  }
}

export function fit(part = document.body) {
  // What is still moving into place must be measured where it will come to rest.
  const moving = part.getAnimations({ subtree: true }).map((one) => [one, one.currentTime]);
  for (const [one] of moving) one.finish();
  shrink(part);
  for (const [one, time] of moving) one.currentTime = time;
}

addEventListener("resize", () => fit());
document.fonts.addEventListener("loadingdone", () => fit());
