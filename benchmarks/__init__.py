"""Measurements, each run as `python -m benchmarks.NAME`. Speeds are ratios from one run."""
