"""Benchmarks, the regression gate and their tools. See docs/performance.md."""
