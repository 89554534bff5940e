"""Scorers, threshold sweeps and plots."""
