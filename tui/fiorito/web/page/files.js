// Sends the game a file that is chosen, dropped or pasted.

import { say } from "./look.js";

const PIECE = 96 * 1024; // In base 64 this is half of the largest message that the server takes.

export function followFiles(link) {
  const bar = document.querySelector("#files");
  const [button, picker] = bar.children;
  let mostBytes = 0;
  let sending = null;

  async function send(file) {
    if (!file) return;
    sending = file;
    // Of a file that is too large, the first piece is enough for the game to say so.
    const end = file.size > mostBytes ? 1 : Math.max(file.size, 1);
    for (let at = 0; at < end && sending === file; at += PIECE) {
      const data = await base64(file.slice(at, at + PIECE));
      if (!(await link.sendWhenFree(["file", file.name, file.size, at, data]))) break;
      if (at) document.querySelector("#trouble").textContent = `${file.name} ${Math.round((100 * at) / end)}%`;
    }
    if (sending === file) say(document.querySelector("#trouble"), "");
  }

  // Some browsers open the picker only for a press on the page's own button.
  link.onChoose = () => picker.click();
  button.addEventListener("click", link.onChoose);
  picker.addEventListener("change", () => {
    send(picker.files[0]);
    picker.value = ""; // The same file can then be chosen again.
  });
  // Left to itself, a browser would leave the game to show the file.
  addEventListener("dragover", (event) => event.preventDefault());
  addEventListener("drop", (event) => {
    event.preventDefault();
    send(event.dataTransfer.files[0]);
  });
  addEventListener("paste", (event) => {
    // A spreadsheet offers its cells both as text and as a picture, and the text is exact.
    if (!event.clipboardData.files.length || event.clipboardData.getData("text/plain").includes("\t")) return;
    event.preventDefault();
    event.stopPropagation();
    send(event.clipboardData.files[0]);
  }, true);

  return (state) => {
    mostBytes = state.mostBytes;
    bar.hidden = !["load", "backup"].includes(state.dialog);
  };
}

function base64(blob) {
  return new Promise((resolve, reject) => {
    const reader = new FileReader();
    reader.onload = () => resolve(reader.result.split(",")[1] ?? "");
    reader.onerror = reject;
    reader.readAsDataURL(blob);
  });
}
