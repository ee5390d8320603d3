"""Times what users would pick instead. Each peer is a module with `solve(job)`."""
