"""Files in and out: readers, resumable runs, Ray Data, merging and graph exports."""
