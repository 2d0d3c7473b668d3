"""Finger spelling: hand shapes to letters, and letters to Latin or Thai words."""
