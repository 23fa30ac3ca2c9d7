"""English. Its classes also declare the topics, which the other packs subclass."""
