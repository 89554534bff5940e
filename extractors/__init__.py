"""An analysed sentence to extractions."""
