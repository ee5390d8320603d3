"""Solves a file of boards.

Bytes become `_text`, and that `_records` of fields. `_choice` picks a `_reading` of a `_sample` of
those, with help from the `_header`. By it, `_rows` makes blocks of boards, which `_run` solves
and gives to `_write`. `_resume` puts in the rows that an earlier run left.
"""
