"""The embedding model: its files, running it, and the cache of its vectors."""
