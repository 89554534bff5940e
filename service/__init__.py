"""HTTP: the API, the HNN4ORT worker, and their clients."""
