"""Removes a photo, or a person's data, from everywhere that the project keeps it.

Its public functions are `services.remove_photo` and `services.remove_person`.
"""
