// Says why `#page` is empty, for as long as it is, and offers a retry. Include it before the page's module:
//   <script defer src="/page/js/guard.js"></script>
// It must work when nothing else does, so it is ES5 and brings its own words and looks.

(function () {
  var PATIENCE_MS = 4000;
  var CHECK_EVERY_MS = 200;
  var TOO_OLD = [
    "This browser is too old for Geheimnisnacht. Update it, or use another device.",
    "Ta przeglądarka jest za stara dla Geheimnisnacht. Zaktualizuj ją lub użyj innego urządzenia.",
  ];
  var NOT_LOADED = [
    "The page has not loaded. Check that the program is running, and that this device is on its network.",
    "Strona się nie wczytała. Sprawdź, czy program działa i czy to urządzenie jest w tej samej sieci.",
  ];
  var LOOKS =
    "position: fixed; top: 0; right: 0; bottom: 0; left: 0; padding: 20vh 8%; overflow: auto;" +
    "font: 1.5rem sans-serif; text-align: center; color: #f3e9d6; background: #100d0b";

  // It came with the last of the syntax that the page uses, or near enough.
  var isOld = !("replaceAll" in String.prototype);
  var page = /** @type {HTMLElement} */ (document.getElementById("page"));
  var notice = document.createElement("div");

  /** @param {string} name @param {string} text */
  function add(name, text) {
    var element = document.createElement(name);
    element.textContent = text;
    element.style.marginBottom = "1em";
    return notice.appendChild(element);
  }

  function explain() {
    if (page.firstChild || notice.parentNode) return;
    var sentences = isOld ? TOO_OLD : NOT_LOADED;
    add("p", sentences[0]).lang = "en";
    add("p", sentences[1]).lang = "pl";
    var retry = add("button", "Try again · Spróbuj ponownie");
    retry.onclick = function () {
      location.reload();
    };
    notice.setAttribute("role", "alert");
    notice.style.cssText = LOOKS;
    document.body.appendChild(notice);
    // A remote control's OK then presses it.
    retry.focus();
  }

  var watch = setInterval(function () {
    if (!page.firstChild) return;
    clearInterval(watch);
    if (notice.parentNode) document.body.removeChild(notice);
  }, CHECK_EVERY_MS);

  // A script that fails to load tells only those who capture.
  addEventListener("error", explain, true);
  addEventListener("unhandledrejection", explain);
  setTimeout(explain, PATIENCE_MS);
})();
