"""Reading a page's wikitext: its kind, its lead and the names there."""
