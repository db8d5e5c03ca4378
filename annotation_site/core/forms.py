"""Form fields that Django lacks."""

from typing import Any

from django import forms


class SeveralFilesInput(forms.FileInput):
    allow_multiple_selected = True


class SeveralFilesField(forms.FileField):
    widget = SeveralFilesInput

    def clean(self, data: Any, initial: Any = None) -> list[Any]:
        clean_one = super().clean
        return list(filter(None, (clean_one(file, initial) for file in data or [None])))
