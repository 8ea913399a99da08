"""Textual entailment recognizers, their training and their evaluation."""
