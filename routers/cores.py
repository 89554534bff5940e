"""How many processes to run."""


def usable_cores() -> int:
    """The cores that this process may use, given its affinity and any container's CPU limit."""
    import joblib  # slow to import, and seldom needed

    return joblib.cpu_count()
