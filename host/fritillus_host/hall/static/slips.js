// Typing slips in by keyboard alone: Enter goes on to the next box, and from the last one puts the
// slip in and goes on to the next table's.

const boxesOf = (form) =>
  [...form.querySelectorAll("input")].filter((box) => !box.closest("details:not([open])"));

addEventListener("keydown", (event) => {
  const box = event.target;
  if (event.key !== "Enter" || !box.matches(".slip input")) return;
  event.preventDefault();
  const boxes = boxesOf(box.form);
  const next = boxes[boxes.indexOf(box) + 1];
  if (next) {
    next.focus();
    next.select();
  } else if (box.form.reportValidity()) {
    // At once, so that no key is lost while the laptop answers. A refusal stays on its own slip.
    const forms = [...document.querySelectorAll(".slips form")];
    if (forms.includes(box.form)) forms[forms.indexOf(box.form) + 1]?.elements[0].focus();
    box.form.requestSubmit();
  }
});
