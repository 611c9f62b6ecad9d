"""Tables and scorepads on a server: against its database, its workers and its sockets."""
