"""Thai captions of recognised signs, drawn on a virtual camera."""
