"""What is kept: each session's journal of events, and the outbox, in SQLite or PostgreSQL."""
