"""Makes the extractors' tables and weights."""
