"""The tray icon. It must never import OpenCV, which brings a Qt of its own."""
