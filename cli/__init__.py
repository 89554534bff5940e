"""The `hybrid-openie` command."""
