"""Benchmarks, and the tools that track them. See docs/performance.md and docs/tracking.md."""
