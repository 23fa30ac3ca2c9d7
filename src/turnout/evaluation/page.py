"""A report as one HTML page, with no script and nothing to fetch."""

from collections.abc import Iterable, Mapping
from html import escape
from importlib.resources import files
from string import Template

from turnout.evaluation import tables
from turnout.evaluation.report import MEASURES, Rate, Report


def render_page(report: Report, title: str) -> str:
    by_language = {language: rates["accuracy"] for language, rates in report.languages.items()}
    charts = [
        _rate_chart("Measures", {MEASURES[name]: rate for name, rate in report.rates.items()}),
        _stage_chart(report) + _rate_chart("Accuracy by language", by_language),
    ]
    shown = [
        *tables.against_baseline(report),
        tables.stages(report),
        tables.measures(report),
        tables.confusions(report),
        tables.cost(report),
        tables.cases("Every miss", report.misses),
    ]
    return Template(files(__package__).joinpath("page.html").read_text(encoding="utf-8")).substitute(
        title=escape(title),
        headline=escape(tables.headline(report)),
        charts="".join(f"<div>{column}</div>" for column in charts),
        tables="\n".join(_table(table) for table in shown if table.rows),
    )


def _rate_chart(title: str, rates: Mapping[str, Rate]) -> str:
    bars = []
    for label, rate in rates.items():
        interval = f'<span class="interval" style="left:{rate.low:.1%};width:{rate.high - rate.low:.1%}"></span>'
        bars.append(_bar(label, rate.value, f"{rate.value:.1%}", "rate", interval))
    return _chart(title, bars)


def _stage_chart(report: Report) -> str:
    most = max(found.misses for found in report.stages.values()) or 1
    bars = [
        _bar(stage, found.misses / most, f"{found.misses:,}", "miss")
        for stage, found in report.stages.items()
        if stage != "execution" or report.executed_calls
    ]
    return _chart("Misses by stage", bars)


def _chart(title: str, bars: Iterable[str]) -> str:
    return f'<section><h2>{escape(title)}</h2><div class="chart">{"".join(bars)}</div></section>'


def _bar(label: str, share: float, figure: str, kind: str, overlay: str = "") -> str:
    track = f'<span class="track"><span class="{kind}" style="width:{share:.1%}"></span>{overlay}</span>'
    return f"<span>{escape(label)}</span>{track}<b>{figure}</b>"


def _table(table: tables.Table) -> str:
    head = "".join(f'<th scope="col">{escape(column)}</th>' for column in table.columns)
    rows = ["".join(f"<td><bdi>{escape(cell)}</bdi></td>" for cell in row) for row in table.rows]
    body = "\n".join(f"<tr>{row}</tr>" for row in rows)
    return f"<section><h2>{escape(table.title)}</h2><table><tr>{head}</tr>\n{body}</table></section>"
