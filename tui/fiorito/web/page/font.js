// Chooses the size of the terminal's font, so that the field fills the window.

// A character's size, as a share of the font's.
const GLYPH = { width: 0.6, ascent: 1.048, descent: 0.271 };
// The other screens need this many columns and rows.
const LEAST = { columns: 80, rows: 24 };
// Drawn cells take a small font, and cells of one row a large one. ui/field/arrangement.py has them.
const DRAWN = { cells: [[6, 3], [7, 3], [9, 4], [11, 5]], fonts: [14, 22] };
const ONE_ROW = { cells: [[3, 1]], fonts: [16, 40] };
// The status bar, the footer and the words take this much, with the words beside or below.
const AROUND = [[34, 3], [0, 6]];
// On a touch screen the game's smallest cell is five characters wide.
const FINGER = { pixels: 30, characters: 5 };

export const isTouchScreen = matchMedia("(pointer: coarse)").matches;

// `field` is its width and height in cells, or null if the player has chosen a size of cell.
export function fontSize(box, field) {
  const filling = isTouchScreen || !field ? [] : [DRAWN, ONE_ROW].flatMap((kind) => fills(box, field, kind));
  filling.sort((a, b) => b.cellHeight - a.cellHeight || b.font - a.font);
  return filling[0]?.font ?? readable(box);
}

function fills(box, [width, height], { cells, fonts: [smallest, largest] }) {
  const found = [];
  for (const [across, down] of cells) {
    for (const [beside, below] of AROUND) {
      const columns = Math.max(width * across + beside, LEAST.columns);
      const font = largestFor(box, columns, Math.max(height * down + below, LEAST.rows), largest);
      if (font >= smallest) found.push({ font, cellHeight: font * down });
    }
  }
  return found;
}

// A phone gets fewer columns or fewer rows, and never a font so small that a finger would miss.
function readable(box) {
  const font = largestFor(box, box.clientWidth < 600 ? 46 : 82, box.clientHeight < 440 ? 21 : 25, 20);
  const finger = Math.ceil(FINGER.pixels / FINGER.characters / GLYPH.width);
  return Math.max(font, finger + isTouchScreen);
}

// The terminal rounds a character's width down and its height up, to whole pixels of the device.
function largestFor(box, columns, rows, font) {
  const pixels = (round, size) => round(size * devicePixelRatio) / devicePixelRatio;
  const fits = () =>
    columns * pixels(Math.floor, font * GLYPH.width) <= box.clientWidth &&
    rows * pixels(Math.ceil, Math.round(font * GLYPH.ascent) + Math.round(font * GLYPH.descent)) <= box.clientHeight;
  while (font > 1 && !fits()) font--;
  return font;
}

// Chooses the font again for each new field or window. A phone's keyboard changes only the height,
// and so leaves the font alone. It returns the function that is told the field.
export function followField(box, terminal, field) {
  let width = box.clientWidth;
  const choose = () => {
    width = box.clientWidth;
    const size = fontSize(box, field);
    if (size === terminal.xterm.options.fontSize) return;
    terminal.xterm.options.fontSize = size;
    terminal.fit();
  };
  addEventListener("resize", () => (isTouchScreen && box.clientWidth === width) || choose());
  return (next) => {
    if (String(next) === String(field)) return;
    field = next;
    choose();
  };
}
