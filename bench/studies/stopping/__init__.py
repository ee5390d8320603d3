"""How promptly a job stops, and what it costs to go on."""
