"""Makes what the resolver of references ships."""
