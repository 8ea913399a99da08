"""The redirects layer, and what each redirect means."""
