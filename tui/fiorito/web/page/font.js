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

// Starts the stock script, and chooses the font again whenever a touch screen turns. The phone's
// keyboard changes only the height, and so leaves the font alone.
export function followTurns(box, start) {
  const stock = catchStockObject(start);
  let width = box.clientWidth;
  if (!isTouchScreen || !stock) return;
  addEventListener("resize", () => {
    if (box.clientWidth === width) return;
    width = box.clientWidth;
    stock.terminal.options.fontSize = fontSize(box);
    stock.fit();
  });
}

// The stock script keeps its terminal to itself, in the one object that is given a `websocket_url`.
function catchStockObject(start) {
  let stock;
  Object.defineProperty(Object.prototype, "websocket_url", {
    configurable: true,
    set(value) {
      stock = Object.defineProperty(this, "websocket_url", { value, writable: true });
    },
  });
  try {
    start();
  } finally {
    delete Object.prototype.websocket_url;
  }
  return stock;
}
