"""The cluster host: PostgreSQL holds each session, and Temporal sees to it that one worker at a time advances it."""
