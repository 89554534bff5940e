"""What ReVerb and TextRunner share: all of it works on tags and chunks, never on a parse."""
