"""Web Push: what there is to tell, and sending it from the outbox."""
