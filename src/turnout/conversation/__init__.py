"""Queue policy, events, the state machine and the guard. No I/O and no clock."""
