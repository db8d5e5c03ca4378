"""Bare bodies behind one interface."""
