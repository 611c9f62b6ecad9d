"""The process around the app: its ports, protocols, logs, metrics and memory."""
