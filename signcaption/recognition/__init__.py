"""Landmarks to words."""
