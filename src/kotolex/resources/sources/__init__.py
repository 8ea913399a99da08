"""What each source knows about terms."""
