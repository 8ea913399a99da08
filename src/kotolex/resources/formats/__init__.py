"""Other tools' files, each read and written in one place."""
