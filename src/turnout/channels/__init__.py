"""Telegram, WhatsApp and the application's own channels, and delivering replies to them."""
