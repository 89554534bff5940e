"""What needs more than a sentence: quotations, and lists under a lead-in."""
