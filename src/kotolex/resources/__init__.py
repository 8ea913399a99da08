"""The read side: text normalisation, the SQLite store, WordNet and the aligner."""
