"""Makes the sentence splitter, the token table, the tagger and the parser."""
