"""Captioning video files, with the same stages as the live agent."""
