"""Builds the corpus for HNN4ORT, and trains and exports it."""
