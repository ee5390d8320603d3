"""Benchmarks. See docs/performance.md and docs/tracking.md.

`cases` says what is measured, `tracking` follows it over commits, and each of the `studies`
answers one question. `test_speed.py` and `baseline.json` must stay here, since saved runs and
`gate --base` know them by their paths.
"""
