"""Japanese text: spelling keys, numerals, morphology and terms."""
