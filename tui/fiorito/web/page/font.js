// Chooses the size of the terminal's font.

const GLYPH = { width: 0.6, height: 1.35 };
const SMALLEST = 10;
const LARGEST = 20;
// On a touch screen the game's smallest cell is four characters wide, and two high. Two rows are
// always taller than that is wide.
const FINGER = { pixels: 30, characters: 4 };

export const isTouchScreen = matchMedia("(pointer: coarse)").matches;

// Large enough to read, and small enough for 80x24. A phone gets fewer columns or fewer rows, and
// never a font so small that a finger would miss a cell.
export function fontSize(box) {
  const columns = box.clientWidth < 600 ? 46 : 82;
  const rows = box.clientHeight < 440 ? 22 : 25;
  const fitting = Math.min(box.clientWidth / columns / GLYPH.width, box.clientHeight / rows / GLYPH.height);
  return Math.max(isTouchScreen ? sizeForAFinger() : SMALLEST, Math.floor(Math.min(fitting, LARGEST)));
}

// The terminal rounds a character's width down to whole pixels of the device.
function sizeForAFinger() {
  const devicePixels = Math.ceil((FINGER.pixels / FINGER.characters) * devicePixelRatio);
  return Math.ceil(devicePixels / devicePixelRatio / GLYPH.width);
}

// Chooses the font again whenever a touch screen turns. The phone's keyboard changes only the
// height, and so leaves the font alone.
export function followTurns(box, terminal) {
  let width = box.clientWidth;
  addEventListener("resize", () => {
    if (!isTouchScreen || box.clientWidth === width) return;
    width = box.clientWidth;
    terminal.xterm.options.fontSize = fontSize(box);
    terminal.fit();
  });
}
