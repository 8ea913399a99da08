"""Reading MediaWiki XML dumps."""
