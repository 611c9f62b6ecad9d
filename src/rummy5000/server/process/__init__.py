"""The process around the app: its ports, bounds, logs, metrics and memory."""
