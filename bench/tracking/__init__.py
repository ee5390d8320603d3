"""The gate, and the tools that follow speed over commits. See docs/tracking.md."""
