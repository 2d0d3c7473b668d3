"""What the signer sees: the page and the tray."""
