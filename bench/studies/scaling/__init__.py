"""How speed grows with more threads or workers."""
