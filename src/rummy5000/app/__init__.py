"""The application: one route table and every use case, for any `Host` to run."""
