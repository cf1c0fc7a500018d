"""Trains the network on made-up skins and our own: python -m tests.screenshots.training

It needs PyTorch, and uses every font under /usr/share/fonts: the more, the better.
"""

import asyncio
from functools import cache
from random import Random

import numpy as np
import torch
from PIL import Image
from torch import nn

from fiorito.screenshots import network
from fiorito.screenshots.network import LABELS, SIDE
from fiorito.screenshots.picture import Lines, Picture
from tests.screenshots import own
from tests.screenshots.skins import Skin, screenshot, through_a_chat

SKINS, PASSES = 50_000, 4
FACES = "HHHHH00000111222333445566778FFF??**!x"
COLUMNS, ROWS, BATCH, OWN_SCREENS = 7, 6, 256, 700


def _tiles(picture, columns, rows):
    return picture.tiles(columns, rows).reshape(-1, SIDE, SIDE, 3)


def _made_up(chance):
    faces = FACES + chance.choice("H0") * chance.choice([0, 0, 60])
    rows = ["".join(chance.choices(faces, k=COLUMNS)) for _ in range(ROWS)]
    return *screenshot(Skin(chance), rows, chance), _ringed(rows)


def _ringed(rows):
    return [f"_{row}_" for row in ["_" * len(rows[0]), *rows, "_" * len(rows[0])]]


@cache
def _own_screen(seed):
    return asyncio.run(own.screenshot(seed))


def _our_own(chance):
    """Gives a part of one of our screens, of the same size as a made-up one."""
    image, across, down, rows, lit = _own_screen(chance.randrange(OWN_SCREENS))
    anywhere = chance.randrange(across.cells), chance.randrange(down.cells)
    x, y = np.subtract(chance.choice([*lit, anywhere]), 3).tolist()
    x, y = min(max(x, 0), across.cells - COLUMNS), min(max(y, 0), down.cells - ROWS)
    wide, high = across.part(x - 2, COLUMNS + 4), down.part(y - 2, ROWS + 4)
    return (
        image.crop((wide.start, high.start, wide.end, high.end)),
        Lines(2 * wide.pitch, wide.pitch, COLUMNS),
        Lines(2 * high.pitch, high.pitch, ROWS),
        [row[x : x + COLUMNS + 2] for row in _ringed(rows)[y : y + ROWS + 2]],
    )


def examples(seed):
    """Gives a field's tiles, those around it, and some that are cut in the wrong place."""
    chance, is_own = Random(seed), seed % 7 == 0
    image, across, down, rows = (_our_own if is_own else _made_up)(chance)
    between, height = chance.uniform, down.pitch
    if not is_own and chance.random() < 0.2:  # A tight crop leaves black around the field.
        spare = [between(-0.1, 0.3) * height for _side in range(4)]
        box = [
            round(v)
            for v in (
                across.start - spare[0],
                down.start - spare[1],
                across.end + spare[2],
                down.end + spare[3],
            )
        ]
        image, whole = Image.new("RGB", image.size), image
        image.paste(whole.crop(box), box[:2])
    pitch = chance.choice([height, between(10.5, 16), between(12, 30)])
    quality = chance.choice([0, chance.randint(40, 90)])
    resampling = chance.choice([Image.BICUBIC, Image.LANCZOS, Image.BILINEAR, Image.BOX])
    shown = through_a_chat(image, pitch / height, quality, resampling)
    picture, scales = Picture(shown), np.divide(shown.size, image.size)
    across, down = (
        Lines(
            (one.start + between(-0.11, 0.11) * one.pitch) * scale,
            one.pitch * scale * between(0.994, 1.006),
            one.cells,
        )
        for one, scale in zip((across, down), scales, strict=True)
    )
    tiles = _tiles(picture, across.part(-1, COLUMNS + 2), down.part(-1, ROWS + 2))
    labels = [LABELS.index(face) for face in "".join(rows).replace("!", "*").replace("x", "F")]
    kept = [at for at, label in enumerate(labels) if chance.random() < (0.7 if label else 0.35)]
    wrong = [_tiles(picture, *_miscut(across, down, chance)) for _cut in range(3)]
    return np.concatenate([tiles[kept], *wrong]), [labels[at] for at in kept] + [0] * 6


def _miscut(across, down, chance):
    lines = [across.part(chance.randint(0, 2), 2), down.part(chance.randint(0, 3), 1)]
    stretch = chance.choice([0, 0, 0, 0.5, 0.67, 1.5, 2, 2, 3])
    for axis in chance.choice([[0], [1], [0, 1], [0, 1]]):
        start, pitch, cells = lines[axis]
        shifted = Lines(start + chance.uniform(0.3, 0.7) * pitch, pitch, cells)
        lines[axis] = Lines(start, pitch * stretch, cells) if stretch else shifted
    return lines


def layers():
    """This is the network that `network.chances` runs."""

    def convolution(before, after, side, stride=1):
        return (
            nn.Conv2d(before, after, side, stride, 1, bias=False),
            nn.BatchNorm2d(after),
            nn.ReLU(),
        )

    return nn.Sequential(
        *convolution(6, 24, 4, 2),
        *convolution(24, 32, 3),
        nn.MaxPool2d(2),
        *convolution(32, 64, 3),
        nn.MaxPool2d(2),
        nn.Flatten(),
        nn.Linear(64 * 9, 96),
        nn.ReLU(),
        nn.Linear(96, len(LABELS)),
    ).to(memory_format=torch.channels_last)


def train(tiles, labels, passes):
    model, steps = layers(), passes * (len(tiles) // BATCH)
    optimiser = torch.optim.AdamW(model.parameters(), weight_decay=0.05)
    schedule = torch.optim.lr_scheduler.OneCycleLR(
        optimiser, 6e-3, total_steps=steps, pct_start=0.1
    )
    for _pass in range(passes):
        right = []
        for batch in np.random.permutation(len(tiles))[: steps // passes * BATCH].reshape(
            -1, BATCH
        ):
            shown = tiles[batch]
            if np.random.random() < 0.2:  # Shapes must matter more than colours.
                shown = shown[..., np.random.permutation(3)]
            scores = model(torch.from_numpy(network.inputs(shown)).permute(0, 3, 1, 2))
            wanted = torch.from_numpy(labels[batch])
            optimiser.zero_grad()
            nn.functional.cross_entropy(scores, wanted, label_smoothing=0.002).backward()
            optimiser.step()
            schedule.step()
            right.append((scores.argmax(1) == wanted).float().mean().item())
        print(f"{np.mean(right):.2%} right", flush=True)
    return model.eval()


def save(model):
    arrays = []
    for at in (0, 3, 7):
        fused = nn.utils.fuse_conv_bn_eval(model[at], model[at + 1])
        arrays += [fused.weight.permute(2, 3, 1, 0), fused.bias]
    hidden = model[12].weight.reshape(-1, 64, 9).permute(2, 1, 0).reshape(64 * 9, -1)
    arrays += [hidden, model[12].bias, model[14].weight.T, model[14].bias]
    np.savez_compressed(
        network.WEIGHTS, *(one.detach().numpy().astype(np.float16) for one in arrays)
    )


if __name__ == "__main__":
    torch.manual_seed(0)
    np.random.seed(0)
    tiles, labels = zip(*map(examples, range(SKINS)), strict=True)
    save(train(np.concatenate(tiles), np.concatenate(labels), PASSES))
