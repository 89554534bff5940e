"""Files in, results out: readers, resumable runs and Ray Data."""
