"""Play real games over real sockets, on loopback, against a server started for the purpose."""
