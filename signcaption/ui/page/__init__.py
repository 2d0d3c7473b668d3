"""The page in the signer's browser: its files, and the routes that feed it."""
