"""Turning text into terms."""
