"""Screenshots in a plain skin that the network was not trained on. They need no installed font."""

from io import BytesIO

from PIL import Image, ImageDraw, ImageFont

STUCK = [
    "001FHHHHH",
    "0012HHHHH",
    "00012HHHH",
    "11001F3HH",
    "H10012HHH",
    "H21101HH?",
    "HHF212HHH",
    "HHHHHHHHH",
    "HHHHHHHHH",
]
_LIGHT = "#c0c0c0", "#c0c0c0", "#808080", "white", ("blue", "green", "red", "navy", "maroon")
_DARK = "#4c545c", "#303840", "#181c20", "#788088", ("#7cc7ff", "#66c266", "#f78", "#e8f", "#da2")


def drawn(rows=STUCK, cell=24, is_dark=False, border=40):
    """`*` is a mine that a lost game shows, and a space is a cell hidden by something else."""
    covered, opened, shade, shine, inks = _DARK if is_dark else _LIGHT
    size = len(rows[0]) * cell + 2 * border, len(rows) * cell + 2 * border
    image, font = Image.new("RGB", size, "#ece9d8"), ImageFont.load_default(round(cell * 0.75))
    pen, edge = ImageDraw.Draw(image), max(cell // 10, 2)
    for row, line in enumerate(rows):
        for column, face in enumerate(line):
            x, y = border + column * cell, border + row * cell

            def at(*shares, x=x, y=y):
                return [(x, y)[i % 2] + share * (cell - 1) for i, share in enumerate(shares)]

            pen.rectangle(at(0, 0, 1, 1), shade)
            if face in "HF?":
                pen.polygon(at(0, 0, 1, 0, 0, 1), shine)
                pen.rectangle(at(*[edge / cell] * 2, *[1 - edge / cell] * 2), covered)
            else:
                pen.rectangle(at(0.05, 0.05, 1, 1), opened)
            ink = inks[int(face) % 5 - 1] if face.isdigit() else "white" if is_dark else "black"
            if face in "12345678?":
                pen.text(at(0.55, 0.55), face, ink, font, "mm", stroke_width=cell // 24)
            elif face == "F":
                pen.line(at(0.55, 0.2, 0.55, 0.78, 0.3, 0.78, 0.75, 0.78), ink, edge)
                pen.polygon(at(0.58, 0.15, 0.2, 0.35, 0.58, 0.55), "red")
            elif face == "*":
                pen.ellipse(at(0.25, 0.25, 0.8, 0.8), ink)
                pen.line(at(0.12, 0.52, 0.92, 0.52, 0.52, 0.52, 0.52, 0.12, 0.52, 0.92), ink, edge)
    return image


def saved(image=None, kind="PNG", **options):
    (image or drawn()).save(file := BytesIO(), kind, **options)
    return file.getvalue()
