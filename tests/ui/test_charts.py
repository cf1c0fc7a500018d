import random

import pytest
from textual.app import App

from fiorito.ui.history import trends
from fiorito.ui.parts.chart import Bar, BarChart, ColumnChart, LineChart, Series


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
    series = Series([30, 20, 10], last_number=3)
    assert await drawn(LineChart(trends.seconds_label), (31, 7), series=series) == [
        "0:30 ┤    •",
        "     │",
        "0:20 ┤            •",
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
    series = Series(times, trends.rolling_average(times, 5), len(times))
    for lines in (
        await drawn(LineChart(trends.seconds_label), size, series=series),
        await drawn(ColumnChart(), size, bars=trends.spread(times)),
    ):
        assert len(lines) <= size[1]
        assert max(map(len, lines), default=0) <= size[0]


def test_the_spread_counts_each_time_in_its_stretch():
    bars = trends.spread([10, 11.9, 12, 31])
    assert [(bar.label, bar.value) for bar in bars if bar.value] == [
        ("0:10", 2),
        ("0:12", 1),
        ("0:30", 1),
    ]


def test_the_win_rate_leaves_out_assisted_games_and_forgets_old_ones():
    assert trends.win_rates("WHLAW") == pytest.approx([100, 50, 100 / 3, 50])
    assert trends.win_rates("L" * 500 + "W" * 15)[-1] == 75
