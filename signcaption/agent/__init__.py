"""The running product: its two lanes, its settings and its controls."""
