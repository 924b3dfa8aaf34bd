"""Turns results, figures and a tracker's status into HTML and SVG. No other package writes any."""
