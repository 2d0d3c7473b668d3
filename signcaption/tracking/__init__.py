"""Frames to landmarks. The only package that imports MediaPipe."""
