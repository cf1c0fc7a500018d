// Chooses the size of the terminal's font.

const GLYPH = { width: 0.6, height: 1.35 };

// Large enough to read, small enough for 80x24. A phone gets fewer columns, so a finger fits a cell.
export function fontSize(box) {
  const columns = box.clientWidth < 600 ? 46 : 82;
  const rows = box.clientHeight < 420 ? 20 : 25;
  const fitting = Math.min(box.clientWidth / columns / GLYPH.width, box.clientHeight / rows / GLYPH.height);
  return Math.floor(Math.max(10, Math.min(fitting, 20)));
}
