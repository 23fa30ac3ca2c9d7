"""The public `Runtime`, which wires the other packages together."""
