"""The captioned video over WebRTC."""
