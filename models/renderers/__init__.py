"""Rendering systems: one file for each kind, behind the protocol in `system`."""
