"""Files of boards: bytes, then lines, then blocks of boards, then rows of results."""
