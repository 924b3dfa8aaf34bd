"""哥特地球: a horror setting for the fifth edition."""

SCRIPT = "zh-hans"
