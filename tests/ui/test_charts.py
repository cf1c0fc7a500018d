import random

import pytest
from textual.app import App

from fiorito.storage.records import Win
from fiorito.ui.history import statistics
from fiorito.ui.parts.chart import Bar, BarChart, ColumnChart, LineChart, Points, TrendChart


async def drawn(chart, size, **data):
    app = App()
    async with app.run_test(size=size) as pilot:
        chart.styles.height = size[1]
        await app.mount(chart)
        for name, value in data.items():
            setattr(chart, name, value)
        await pilot.pause()
        return [line.rstrip() for line in chart.render().plain.splitlines()]


async def test_a_dot_stands_on_the_row_of_its_value():
    series = Points([30, 20, 10], lambda index: str(index + 1))
    assert await drawn(TrendChart(statistics.seconds_label), (31, 7), series=series) == [
        "0:30 ┤    •───╮",
        "     │        ╰──────╮",
        "0:20 ┤            •  ╰─────",
        "     │",
        "0:10 ┤                    •",
        "     └─────────────────────────",
        "          1       2       3",
    ]


async def test_columns_start_from_zero_and_end_at_their_tick():
    bars = [Bar("a", 2), Bar("b", 0), Bar("c", 1)]
    assert await drawn(ColumnChart(), (12, 7), bars=bars) == [
        "2 ┤ ▄▄",
        "  │ ██",
        "1 ┤ ██    ▄▄",
        "  │ ██    ██",
        "0 ┤ ██    ██",
        "  └─────────",
        "     a  b  c",
    ]


async def test_bars_are_in_proportion():
    bars = [Bar("won", 10), Bar("lost", 5), Bar("left", 0)]
    lines = await drawn(BarChart(), (19, 3), bars=bars)
    assert lines == ["won   10 ▆▆▆▆▆▆▆▆▆▆", "lost   5 ▆▆▆▆▆", "left   0"]


@pytest.mark.parametrize("seed", range(12))
async def test_any_times_stay_inside_a_chart_of_any_size(seed):
    rng = random.Random(seed)
    size, longest = (rng.randint(1, 90), rng.randint(1, 30)), rng.choice([0, 2, 90, 10**6])
    times = [rng.uniform(0, longest) for _win in range(rng.choice([1, 2, 300]))]
    series = Points(times)
    for lines in (
        await drawn(TrendChart(statistics.seconds_label), size, series=series),
        await drawn(LineChart(is_share=True), size, series=statistics.win_rates("WL" * len(times))),
        await drawn(ColumnChart(), size, bars=statistics.spread(times)),
    ):
        assert len(lines) <= size[1]
        assert max(map(len, lines), default=0) <= size[0]


def test_the_spread_counts_each_time_in_its_stretch():
    bars = statistics.spread([10, 11.9, 12, 31])
    assert [(bar.label, bar.value) for bar in bars if bar.value] == [
        ("0:10", 2),
        ("0:12", 1),
        ("0:30", 1),
    ]


def test_the_win_rate_leaves_out_assisted_games_and_forgets_old_ones():
    assert statistics.win_rates("WHLAW").values == pytest.approx([100, 50, 100 / 3, 50])
    assert statistics.win_rates("L" * 500 + "W" * 15).values[-1] == 75
    assert statistics.win_rates("L" * 500 + "H").label(299) == "500"


async def test_years_of_wins_are_all_charted_by_date():
    noon, day = 1_577_880_000_000, 86_400_000
    wins = [Win(0, 1, noon + n * day, 1) for n in range(2000)]
    series = statistics.by_date([200 - n / 20 for n in range(2000)], wins)
    lines = await drawn(TrendChart(), (60, 13), series=series)
    assert "•" in lines[0][:10] and lines[0].startswith("200")
    assert "•" in lines[-3][-6:]
    assert [date[:4] for date in lines[-1].split()] == ["2020", "2021", "2023", "2024"]


async def test_a_win_rate_ends_at_100_and_shows_a_single_game():
    lines = await drawn(LineChart(is_share=True), (30, 7), series=statistics.win_rates("W"))
    assert lines[0].split() == ["100", "┤", "─"]


async def test_one_slow_win_flattens_neither_chart():
    times = [60, 70, 80, 3000, 70, 60]
    lines = await drawn(TrendChart(), (40, 7), series=Points(times))
    assert lines[0].startswith("80 ┤") and "▲" in lines[0]
    bars = statistics.spread(times)
    assert (bars[0].label, bars[-1][:2]) == ("1:00", ("1:22+", 1))
    assert (await drawn(ColumnChart(), (40, 7), bars=bars))[-1].endswith("1:22+")
