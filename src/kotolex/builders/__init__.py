"""The write side: from dumps and other corpora to the store."""
