// Copying and pasting. Over plain HTTP a browser has no clipboard API, so each has a second way,
// and last of all a text box that the browser's own menu works in.
import { say } from "./look.js";

const [KEY_C, KEY_V] = [67, 86]; // Unlike `key`, a key code is the same in a Cyrillic layout.
const MODIFIERS = ["Control", "Meta", "Shift", "Alt"];
const NOTICE_MS = 2500;

export function followClipboard(link, screen, keys) {
  const bar = document.querySelector("#clipboard");
  const [label, field, button] = bar.children;
  let dialog = "";
  let offered = "";
  let isSelecting = false;
  let timer;

  function showBar(mode, words = "") {
    clearTimeout(timer);
    bar.dataset.mode = mode;
    say(label, words);
    if (mode === "" || mode === "notice") keys.focus();
    if (mode === "notice") timer = setTimeout(() => showBar(""), NOTICE_MS);
  }

  async function copy(text) {
    offered = text;
    try {
      await navigator.clipboard.writeText(text);
    } catch {
      showBar("copy", "copyHere");
      field.readOnly = true;
      field.value = text;
      field.focus();
      field.select();
      if (!document.execCommand("copy")) return;
    }
    showBar("notice", "copied");
  }

  function paste(text) {
    showBar("");
    link.send(JSON.stringify(["stdin", `\x1b[200~${text}\x1b[201~`]));
  }

  async function askToPaste() {
    try {
      paste(await navigator.clipboard.readText());
    } catch {
      showBar("paste", "pasteHere");
      field.readOnly = false;
      field.value = "";
      field.focus();
    }
  }

  button.addEventListener("click", () => copy(offered));
  field.addEventListener("input", () => paste(field.value));
  bar.addEventListener("keydown", ({ key }) => key === "Escape" && showBar(""));

  // The terminal would send ctrl+c and ctrl+v to the game. Kept from it, they copy and paste.
  addEventListener("keydown", (event) => {
    const isShortcut = (event.ctrlKey || event.metaKey) && !event.altKey;
    if (isShortcut && [KEY_C, KEY_V].includes(event.keyCode)) event.stopPropagation();
    else if (!MODIFIERS.includes(event.key)) isSelecting = false;
  }, true);

  // The terminal has had this event first, and has put in its selection if there is one.
  document.addEventListener("copy", (event) => {
    if (event.target === field || dialog !== "copy") return;
    const selected = event.clipboardData.getData("text/plain");
    // A long code is drawn over several lines. A drag without shift selects nothing.
    const joined = selected.replace(/\s/g, "");
    const text = !joined ? offered : offered.includes(joined) ? joined : selected;
    event.clipboardData.setData("text/plain", text);
    event.preventDefault();
    showBar("notice", "copied");
  });

  // The terminal drops its selection whenever it reports that the mouse has moved.
  addEventListener("mousedown", (event) => (isSelecting = event.shiftKey), true);
  screen.addEventListener("mousemove", (event) => {
    if (isSelecting && dialog === "copy" && !event.buttons) event.stopPropagation();
  }, true);

  // A right click flags, except where the menu's Paste is wanted.
  document.addEventListener("contextmenu", (event) => {
    if (event.target !== field && dialog !== "load") event.preventDefault();
  });

  return {
    copy,
    // A browser reads the clipboard only in answer to a finished tap.
    onHold: () => (dialog === "load" ? askToPaste : null),
    setDialog(name) {
      if (dialog && name !== dialog && bar.dataset.mode) showBar("");
      dialog = name;
    },
  };
}
