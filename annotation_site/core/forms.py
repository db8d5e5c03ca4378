"""Form fields that Django lacks."""

from typing import Any

from django import forms


class SeveralFilesInput(forms.FileInput):
    allow_multiple_selected = True


class SeveralFilesField(forms.FileField):
    """An empty file is let through, so that the import can name it and go on with the rest."""

    widget = SeveralFilesInput

    def __init__(self, **options: Any) -> None:
        super().__init__(allow_empty_file=True, **options)

    def clean(self, data: Any, initial: Any = None) -> list[Any]:
        clean_one = super().clean
        return list(filter(None, (clean_one(file, initial) for file in data or [None])))


class SeveralRowsField(forms.ModelMultipleChoiceField):
    """Shows checkboxes, and refuses an id that is too large for SQLite like any unknown one."""

    widget = forms.CheckboxSelectMultiple

    def clean(self, value: Any) -> Any:
        try:
            return super().clean(value)
        except OverflowError:
            raise forms.ValidationError("There is no such choice.", "invalid_choice") from None
