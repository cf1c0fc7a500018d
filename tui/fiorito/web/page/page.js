// Mends what textual-serve's script leaves undone: focus, size, the context menu and touch.
"use strict";

const HOLD_MS = 350;
const SLIP_PIXELS = 12;
const PIXELS_A_SCROLL = 30;
const GLYPH = { width: 0.6, height: 1.35 };

// Large enough to read, small enough for 80x24. A phone gets fewer columns, so a finger fits a cell.
function fontSize(box) {
  const columns = box.clientWidth < 600 ? 46 : 82;
  const rows = box.clientHeight < 420 ? 20 : 25;
  const fitting = Math.min(box.clientWidth / columns / GLYPH.width, box.clientHeight / rows / GLYPH.height);
  return Math.floor(Math.max(10, Math.min(fitting, 20)));
}

function followTouches(screen) {
  let touch = null;
  const at = () => ({ bubbles: true, cancelable: true, clientX: touch.x, clientY: touch.y });
  const click = (button) => {
    screen.dispatchEvent(new MouseEvent("mousedown", { ...at(), button, buttons: button || 1 }));
    screen.dispatchEvent(new MouseEvent("mouseup", { ...at(), button }));
    touch.spent = true;
  };
  // With ctrl held, the wheel scrolls sideways.
  const scroll = (pixels, ctrlKey) => {
    const steps = Math.trunc(pixels / PIXELS_A_SCROLL);
    for (let step = 0; step < Math.abs(steps); step++) {
      screen.dispatchEvent(new WheelEvent("wheel", { ...at(), ctrlKey, deltaMode: 1, deltaY: -Math.sign(steps) }));
    }
    return steps * PIXELS_A_SCROLL;
  };
  const on = (name, handle) =>
    screen.addEventListener(name, (event) => {
      event.preventDefault();
      event.stopPropagation();
      handle(event.changedTouches[0], event.touches.length);
    }, { passive: false });

  on("touchstart", ({ clientX: x, clientY: y }, fingers) => {
    clearTimeout(touch?.timer);
    touch = { x, y, scrolledX: x, scrolledY: y, spent: fingers > 1 };
    touch.timer = setTimeout(() => touch.spent || click(2), HOLD_MS);
  });
  on("touchmove", ({ clientX: x, clientY: y }) => {
    touch.spent ||= Math.hypot(x - touch.x, y - touch.y) > SLIP_PIXELS;
    touch.scrolledX += scroll(x - touch.scrolledX, true);
    touch.scrolledY += scroll(y - touch.scrolledY, false);
  });
  on("touchend", () => touch.spent || click(0));
  on("touchcancel", () => (touch.spent = true));
}

// The terminal drops shift+wheel and sideways swipes. It does send ctrl+wheel, which means the same.
function followSidewaysWheel(screen) {
  screen.addEventListener("wheel", (event) => {
    const sideways = Math.abs(event.deltaX) > Math.abs(event.deltaY);
    if (!event.isTrusted || !(sideways || event.shiftKey)) return;
    event.preventDefault();
    event.stopPropagation();
    const { clientX, clientY, deltaMode } = event;
    const deltaY = sideways ? event.deltaX : event.deltaY;
    screen.dispatchEvent(new WheelEvent("wheel", { bubbles: true, cancelable: true, clientX, clientY, ctrlKey: true, deltaMode, deltaY }));
  }, { passive: false });
}

// The stock script would open a download in a new window, and without a proxy's prefix.
window.open = (url) => {
  const key = /\/download\/[\w-]+$/.exec(url);
  if (key) Object.assign(document.createElement("a"), { href: document.body.dataset.base + key[0], download: "" }).click();
};

const start = window.onload;
window.onload = async () => {
  history.replaceState(null, "", location.pathname); // The stock script obeys ?ping= and ?delay=.
  const box = document.querySelector("#terminal");
  box.dataset.fontSize = fontSize(box);
  await document.fonts.load('16px "Roboto Mono"').catch(() => {});
  start();

  const keys = box.querySelector("textarea");
  keys.inputMode = "none"; // A phone shows its keyboard only when asked to.
  // The stock script reports each focus on the socket, which has to be open by then.
  new MutationObserver(() => keys.focus()).observe(box, { attributeFilter: ["class"] });
  document.addEventListener("contextmenu", (event) => event.preventDefault());
  document.addEventListener("click", () => keys.focus());
  document.querySelector("#keyboard").addEventListener("click", () => {
    keys.inputMode = keys.inputMode === "none" ? "text" : "none";
    keys.blur();
  });
  followTouches(box.querySelector(".xterm-screen"));
  followSidewaysWheel(box.querySelector(".xterm-screen"));
};
