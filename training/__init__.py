"""The commands that make every shipped weight and table. Only this package imports torch."""
