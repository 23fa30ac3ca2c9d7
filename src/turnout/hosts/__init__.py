"""Who runs the effects: this process, or a cluster."""
