"""The monitor's charts. Names reach them as data, and never as part of a specification."""

import altair as alt
import polars as pl

from hustings.reporting.colours import BLUE, GREY, ORANGE

_LEGEND = alt.Legend(title=None, orient="top", labelLimit=260, columns=3, symbolOpacity=1)


def stage_times(stages: pl.DataFrame) -> alt.Chart:
    colours = {"ran": BLUE, "up to date": GREY, "failed": "#c62828", "running": ORANGE, "killed": "#7b1f1f"}
    used = {status: colour for status, colour in colours.items() if status in stages["status"]}
    return (
        alt.Chart(stages, height=alt.Step(22))
        .mark_bar(minBandSize=2)
        .encode(
            x=alt.X("seconds:Q", title="Seconds", axis=alt.Axis(tickCount=6)),
            y=alt.Y("name:N", sort=None, title=None, axis=alt.Axis(labelOverlap=False)),
            color=alt.Color("status:N", scale=alt.Scale(domain=list(used), range=list(used.values())), legend=_LEGEND),
            tooltip=["name:N", "status:N", "seconds:Q"],
        )
    )


def figure_over_time(figures: pl.DataFrame) -> alt.LayerChart:
    base = alt.Chart(figures).encode(
        x=alt.X("time:T", title=None, scale=alt.Scale(padding=24), axis=alt.Axis(tickCount=3, format="%Y-%m-%d %H:%M")),
        tooltip=["run:N", alt.Tooltip("value:Q", format=".3f"), "n:Q"],
    )
    value = alt.Y("value:Q", title=None, scale=alt.Scale(zero=False))
    return alt.LayerChart(
        layer=[
            base.mark_rule(color=GREY, strokeWidth=2).encode(y=alt.Y("low:Q", title=None), y2="high:Q"),
            base.mark_line(color=BLUE, point=alt.OverlayMarkDef(color=BLUE, size=60)).encode(y=value),
        ],
        height=180,
    )


def paired_shares(shares: pl.DataFrame, title: str, angle: int = 0) -> alt.Chart:
    """`shares` holds `bin`, `name`, `training` and `chosen`."""
    sides = {"training": "Training period", "chosen": "These manifestos"}
    long = shares.rename(sides).unpivot(list(sides.values()), index=["bin", "name"], variable_name="side")
    order = list(sides.values())
    return (
        alt.Chart(long, height=300)
        .mark_bar()
        .encode(
            x=alt.X("bin:O", title=title, sort=None, axis=alt.Axis(labelAngle=angle, labelOverlap=angle == 0)),
            xOffset=alt.XOffset("side:N", sort=order),
            y=alt.Y("value:Q", title=None, axis=alt.Axis(format=".0%", tickCount=4)),
            color=alt.Color("side:N", scale=alt.Scale(domain=order, range=[GREY, BLUE]), legend=_LEGEND),
            tooltip=["name:N", "side:N", alt.Tooltip("value:Q", title="share", format=".1%")],
        )
    )


def tone_by_week(weeks: pl.DataFrame) -> alt.LayerChart:
    axis = alt.Axis(format="%d %b %Y", tickCount=min(weeks["group"].n_unique(), 8))
    base = alt.Chart(weeks).encode(
        x=alt.X("group:T", title="Week beginning", axis=axis, scale=alt.Scale(type="utc", padding=16)),
        color=alt.Color("target:N", legend=_LEGEND),
    )
    tooltip = ["target:N", alt.Tooltip("tone:Q", format="+.2f"), "headlines:Q"]
    return alt.LayerChart(
        layer=[
            base.mark_area(opacity=0.12).encode(y=alt.Y("tone_low:Q", title="Tone"), y2="tone_high:Q"),
            base.mark_line(point=True).encode(y="tone:Q", tooltip=tooltip),
        ],
        height=300,
    )


def over_elections(estimates: pl.DataFrame, by: str, title: str, height: int) -> alt.LayerChart:
    """A line for each value of the column `by`, inside its interval."""
    count = estimates[by].n_unique()
    scale = alt.Scale(scheme="tableau10" if count <= 10 else "tableau20")
    numbers = [alt.Tooltip(f"{name}:Q", format=".2f") for name in ("value", "low", "high")]
    base = alt.Chart(estimates).encode(
        x=alt.X(
            "election_date:T",
            title=None,
            scale=alt.Scale(type="utc", padding=16),
            axis=alt.Axis(format="%Y", tickCount="year"),
        ),
        color=alt.Color(f"{by}:N", scale=scale, legend=_LEGEND),
    )
    interval = {"y": alt.Y("low:Q", title=title), "y2": "high:Q"}
    return alt.LayerChart(
        layer=[
            base.mark_area(opacity=0.12).encode(**interval),
            base.mark_rule(opacity=0.5).encode(**interval),
            base.mark_line(point=alt.OverlayMarkDef(size=55)).encode(
                y=alt.Y("value:Q", title=title), tooltip=["label:N", "manifesto_id:N", "scale:N", *numbers]
            ),
        ],
        height=height,
    )


def against_hand(estimates: pl.DataFrame) -> alt.LayerChart:
    """`estimates` also holds each manifesto's `rile_hand`."""
    base = alt.Chart(estimates).encode(x=alt.X("rile_hand:Q", title="Hand-coded RILE"))
    return alt.LayerChart(
        layer=[
            base.mark_line(color=GREY, strokeWidth=1).encode(y=alt.Y("rile_hand:Q", title="Estimated RILE")),
            base.mark_circle(size=50, opacity=0.75).encode(
                y=alt.Y("value:Q", title="Estimated RILE"),
                color=alt.Color("scale:N", scale=alt.Scale(scheme="tableau10"), legend=_LEGEND),
                tooltip=["label:N", "manifesto_id:N", "scale:N", alt.Tooltip("value:Q", format=".1f")],
            ),
        ],
        height=340,
    )


def rule_effects(effects: pl.DataFrame) -> alt.Chart:
    return (
        alt.Chart(effects, height=alt.Step(34))
        .mark_bar(color=BLUE)
        .encode(
            x=alt.X("effect:Q", title="RILE points, to the left (−) or the right (+)", axis=alt.Axis(tickCount=6)),
            y=alt.Y("rules:N", title=None, sort=None, axis=alt.Axis(labelLimit=320)),
            tooltip=["rules:N", alt.Tooltip("effect:Q", format="+.2f")],
        )
    )


def confusion_matrix(pairs: pl.DataFrame) -> alt.Chart:
    codes = pl.concat([pairs["cmp_code"], pairs["predicted_code"]]).unique().sort().to_list()
    scale = alt.Scale(domain=codes)
    return (
        alt.Chart(pairs, height=alt.Step(13 if len(codes) > 30 else 20))
        .mark_rect()
        .encode(
            x=alt.X("predicted_code:N", title="Predicted code", scale=scale, axis=alt.Axis(labelOverlap=False)),
            y=alt.Y("cmp_code:N", title="Hand code", scale=scale, axis=alt.Axis(labelOverlap=False)),
            color=alt.Color(
                "share:Q",
                title="Share",
                scale=alt.Scale(domain=[0, 1], range=["#f4f8fc", "#0d3a6b"], type="sqrt"),
                legend=alt.Legend(format=".0%"),
            ),
            tooltip=["hand:N", "predicted:N", "units:Q", alt.Tooltip("share:Q", format=".1%")],
        )
    )
