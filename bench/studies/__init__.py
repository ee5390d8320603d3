"""Measurements that each answer one question, most of them for a figure in the docs."""
