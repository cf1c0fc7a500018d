// Tells the player that the link is down, or why the game has closed.
import { say } from "./look.js";

const find = (id) => document.getElementById(id);

export function showTrouble(name) {
  say(find("trouble"), name);
}

export function showClosed(reason, saving) {
  showTrouble("");
  say(find("reason"), reason);
  say(find("saving"), saving);
  setClosed(true);
  find("again").focus();
}

export function showOpen() {
  setClosed(false);
}

// The terminal keeps every key for itself, even tab, so it must be out of reach.
function setClosed(closed) {
  find("ended").hidden = !closed;
  find("game").inert = closed;
}
