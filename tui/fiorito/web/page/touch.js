// Turns taps, long presses and drags into the mouse events that the terminal understands.

const HOLD_MS = 350;
const SLIP_PIXELS = 12;
const PIXELS_A_SCROLL = 30;

// A long press is a right click, unless `hold` returns something to do when the finger lifts.
export function followTouches(screen, hold) {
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
    touch.timer = setTimeout(() => {
      if (touch.spent) return;
      touch.onRelease = hold();
      if (!touch.onRelease) click(2);
    }, HOLD_MS);
  });
  on("touchmove", ({ clientX: x, clientY: y }) => {
    touch.spent ||= Math.hypot(x - touch.x, y - touch.y) > SLIP_PIXELS;
    touch.scrolledX += scroll(x - touch.scrolledX, true);
    touch.scrolledY += scroll(y - touch.scrolledY, false);
  });
  on("touchend", () => touch.spent || (touch.onRelease ?? click)(0));
  on("touchcancel", () => (touch.spent = true));
}
