"""Finding is-a pairs in articles, and scoring them."""
