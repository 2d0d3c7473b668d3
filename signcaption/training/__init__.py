"""Builds and measures models. The only package that imports TensorFlow."""
