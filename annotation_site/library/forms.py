from django import forms

from annotation_site.core.forms import SeveralFilesField
from models.vision.photos import PHOTO_FORMATS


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
