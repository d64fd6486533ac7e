// A plain script in the oldest syntax, so that it runs where the pages' modules cannot.
addEventListener("DOMContentLoaded", function checkTheBrowser() {
  // This came to Safari 14, Chrome 86 and Firefox 78, about as late as anything the pages need.
  if (!("replaceChildren" in document.body)) {
    document.body.insertAdjacentHTML(
      "beforeend",
      '<p id="too-old" class="unfit">This browser is too old for Fritillus. Use an iPhone with iOS 15 or later, or a browser of 2021 or later.</p>'
    );
  }

  // Safari has had dialogs only since 15.4.
  var dialog = document.querySelector("dialog");
  if (!dialog || dialog.showModal) return;
  dialog.className = "makeshift";
  dialog.showModal = function showModal() {
    dialog.open = true;
    dialog.setAttribute("open", "");
  };
  dialog.close = function close() {
    dialog.open = false;
    dialog.removeAttribute("open");
  };
});
