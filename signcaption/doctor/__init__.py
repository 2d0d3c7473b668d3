"""The checks of `signcaption doctor`."""
