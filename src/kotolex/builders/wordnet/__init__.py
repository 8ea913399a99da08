"""Compiling Japanese WordNet."""
