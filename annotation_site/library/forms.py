from typing import Any

from django import forms

from annotation_site.schemas.models import SchemaVersion
from models.vision.photos import PHOTO_FORMATS


class SeveralFilesInput(forms.FileInput):
    allow_multiple_selected = True


class SeveralFilesField(forms.FileField):
    widget = SeveralFilesInput

    def clean(self, data: Any, initial: Any = None) -> list[Any]:
        clean_one = super().clean
        return list(filter(None, (clean_one(file, initial) for file in data or [None])))


class PhotosForm(forms.Form):
    photos = SeveralFilesField(
        label="A zip, or photos",
        help_text=f"One zip of up to 4 GB, or up to 200 {PHOTO_FORMATS} files. For a folder "
        "on the server, run <code>tagbooth photos import FOLDER</code>.",
    )
    metadata = forms.FileField(
        label="FairFace’s CSV",
        required=False,
        help_text="Optional. One inside the zip is found by its name.",
    )


class SystemForm(forms.Form):
    name = forms.CharField(
        max_length=60, help_text="Give the name of one of your systems to update it."
    )
    art = SeveralFilesField(
        label="A zip, or files",
        help_text="Pictures, with or without a catalogue; a catalogue of prompts; or a "
        "Cartoon Set download.",
    )
    version = forms.ModelChoiceField(
        SchemaVersion.objects.all(), label="Schema of the catalogue’s tags", empty_label=None
    )
