"""The geometry of the handoff picture: agents that saved on the left, agents that were handed on the right."""

from collections import defaultdict
from dataclasses import dataclass

from passalong.memory.browse.handoffs import Flow

_LEFT, _RIGHT, _WIDTH = 170, 690, 860
_GAP, _THINNEST, _THICKEST, _ALL_TOGETHER = 22, 3, 36, 170


@dataclass(frozen=True)
class Bar:
    agent: str
    top: float
    height: float


@dataclass(frozen=True)
class Ribbon:
    flow: Flow
    path: str
    thickness: float


@dataclass(frozen=True)
class Picture:
    sources: list[Bar]
    targets: list[Bar]
    ribbons: list[Ribbon]
    height: float
    width: int = _WIDTH
    left: int = _LEFT
    right: int = _RIGHT


def draw(flows: list[Flow]) -> Picture:
    """Lay out one or more flows, each as thick as its share of the memories."""
    scale = min(_ALL_TOGETHER / sum(f.memories for f in flows), _THICKEST / max(f.memories for f in flows))
    thickness = {flow: round(max(flow.memories * scale, _THINNEST), 1) for flow in flows}
    outgoing: dict[str, float] = defaultdict(float)
    incoming: dict[str, float] = defaultdict(float)
    for flow in flows:
        outgoing[flow.source] += thickness[flow]
        incoming[flow.target] += thickness[flow]
    height = sum(thickness.values()) + _GAP * max(len(outgoing), len(incoming))
    sources, targets = _stacked(outgoing, height), _stacked(incoming, height)
    starts, ends = ({bar.agent: bar.top for bar in bars} for bars in (sources, targets))
    ribbons, middle = [], (_LEFT + _RIGHT) / 2
    # In this order, the ribbons of one bar do not cross each other.
    for flow in sorted(flows, key=lambda flow: (starts[flow.source], ends[flow.target])):
        start, end = starts[flow.source] + thickness[flow] / 2, ends[flow.target] + thickness[flow] / 2
        path = f"M{_LEFT} {start:.1f}C{middle} {start:.1f} {middle} {end:.1f} {_RIGHT} {end:.1f}"
        ribbons.append(Ribbon(flow, path, thickness[flow]))
        starts[flow.source] += thickness[flow]
        ends[flow.target] += thickness[flow]
    return Picture(sources, targets, ribbons, height)


def _stacked(heights: dict[str, float], room: float) -> list[Bar]:
    gap = (room - sum(heights.values())) / len(heights)
    bars, top = [], gap / 2
    for agent, height in sorted(heights.items(), key=lambda pair: -pair[1]):
        bars.append(Bar(agent, round(top, 1), round(height, 1)))
        top += height + gap
    return bars
