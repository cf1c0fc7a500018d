// Starts textual-serve's terminal (the "stock script"), and joins it to the rest of the page.
import { followClipboard } from "./clipboard.js";
import { followFiles } from "./files.js";
import { followField, fontSize } from "./font.js";
import { Link } from "./link.js";
import { lastField, setLook } from "./look.js";
import { showClosed, showOpen, showTrouble } from "./status.js";
import { takeTerminal } from "./terminal.js";
import { followTouches } from "./touch.js";
import { followSidewaysWheel } from "./wheel.js";

const box = document.querySelector("#terminal");
const base = document.body.dataset.base;
const asked = new URLSearchParams(location.search);
const [place, race] = [["today", "club"], ["race", "watch"]].map((names) => names.find((name) => asked.has(name)));
const link = new Link(base, place ?? (race ? `?${race}=${asked.get(race)}` : asked.get("code")));
// A reload must not load the board again, and the stock script would obey ?ping= and ?delay=.
history.replaceState(null, "", location.pathname);

const startTerminal = window.onload;
window.onload = async () => {
  box.dataset.fontSize = fontSize(box, lastField);
  await document.fonts.load('16px "Roboto Mono"').catch(() => {});
  const terminal = takeTerminal(startTerminal);
  const setField = followField(box, terminal, lastField);
  terminal.sendTo(link);
  link.onOutput = (bytes) => {
    terminal.xterm.write(bytes);
    if (bytes.length > 10) document.body.classList.add("-first-byte");
  };
  link.start(box.dataset.address, { width: terminal.xterm.cols, height: terminal.xterm.rows });

  const keys = box.querySelector("textarea");
  const screen = box.querySelector(".xterm-screen");
  const clipboard = followClipboard(link, screen, keys);
  const offerFiles = followFiles(link);
  link.onState = (state) => {
    setLook(state.look);
    setField(state.look.field);
    clipboard.setDialog(state.dialog);
    offerFiles(state);
  };
  link.onCopy = clipboard.copy;
  link.onTrouble = showTrouble;
  link.onClosed = showClosed;
  document.querySelector("#again").addEventListener("click", () => {
    showOpen();
    link.connect();
  });

  keys.inputMode = "none"; // A phone shows its keyboard only when asked to.
  keys.focus();
  document.addEventListener("click", ({ target }) => target.closest("#clipboard") || keys.focus());
  document.querySelector("#keyboard").addEventListener("click", () => {
    keys.inputMode = keys.inputMode === "none" ? "text" : "none";
    keys.blur();
  });
  followTouches(screen, clipboard.onHold);
  followSidewaysWheel(screen);
};
