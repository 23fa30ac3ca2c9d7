"""What Studio finds and counts, read from the events behind the turns."""
