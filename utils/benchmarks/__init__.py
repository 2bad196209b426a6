"""Measures the tools against their peers. See docs/benchmarks.md."""
