"""Results to a graph: merging and exports."""
