"""Turning a voice note into text, with a Whisper model on this machine or with a service."""
