"""Text to analysed sentences: splitting, tokens, tags, chunks and dependency trees."""
