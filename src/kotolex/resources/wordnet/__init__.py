"""The WordNet index and its hypernym graph."""
