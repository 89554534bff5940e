"""What needs more than a sentence: quotations, lists under a lead-in, and references."""
