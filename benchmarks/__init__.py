"""Timings of sqlfs beside its peers. See docs/performance.md."""
