from django import forms

from annotation_site.core.forms import SeveralFilesField
from annotation_site.rounds.selectors import tagging_rounds
from annotation_site.schemas.models import SchemaVersion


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


class PhotoSourceForm(forms.Form):
    round = forms.ModelChoiceField(
        tagging_rounds()
        .filter(assignments__state="done", assignments__task__item__system=None)
        .distinct(),
        label="Photos of",
        empty_label=None,
    )
