"""What SignCaption asks of the operating system: a virtual camera, and a start at login."""
