"""Fuzz targets: `make fuzz` runs them, and test_replay.py replays their seeds."""
