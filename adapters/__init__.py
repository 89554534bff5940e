"""The extractors as parts of other libraries."""
