"""Results to a graph: merging, the stored graph, search and exports."""
