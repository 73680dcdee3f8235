"""Pencil puzzles from other programs and collections, as specs."""
