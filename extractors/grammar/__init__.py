"""What the extractors know of English: clauses, nouns, coordination, and what a sentence claims."""
