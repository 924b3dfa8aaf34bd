"""Chooses how a figure is drawn."""

from rulecalc.core.text import Catalog
from rulecalc.figures import BarChart, Boxes, Footprint, Leap, Track
from rulecalc.render.bars import draw_bars
from rulecalc.render.boxes import draw_boxes
from rulecalc.render.footprint import draw_footprint
from rulecalc.render.leap import draw_leap
from rulecalc.render.track import draw_track


def draw(figure: object, catalog: Catalog) -> str:
    match figure:
        case BarChart():
            return draw_bars(figure, catalog)
        case Boxes():
            return draw_boxes(figure, catalog)
        case Footprint():
            return draw_footprint(figure, catalog)
        case Leap():
            return draw_leap(figure, catalog)
        case Track():
            return draw_track(figure, catalog)
    raise TypeError(f"{figure!r} is not a figure")
