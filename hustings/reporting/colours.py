"""The colours of the reports and the monitor."""

BLUE, GREY, ORANGE, PALE = "#2364aa", "#9aa3ad", "#d55e00", "#c9ced4"
