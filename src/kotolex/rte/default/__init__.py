"""The features of the bundled recognizer."""
