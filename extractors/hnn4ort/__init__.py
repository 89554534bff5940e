"""HNN4ORT: a neural tagger of the relation between two given arguments."""
