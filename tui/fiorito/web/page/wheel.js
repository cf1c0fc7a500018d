// The terminal drops shift+wheel and sideways swipes. It does send ctrl+wheel, which means the same.
export function followSidewaysWheel(screen) {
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
