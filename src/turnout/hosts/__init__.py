"""Running the state machine: storing its events and performing what it asks for."""
