"""ReVerb and TextRunner, which work on tags and chunks, never on a parse."""
