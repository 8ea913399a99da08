"""The SQLite files: reading, writing whole, and migrating."""
