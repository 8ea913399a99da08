"""Fetching dumps."""
