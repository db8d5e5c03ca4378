from django import forms


class PushForm(forms.Form):
    link_pictures = forms.BooleanField(
        label="Link to the pictures here, and upload no copies",
        required=False,
        help_text="Each gets an unguessable address that needs no sign-in, until you unlink.",
    )
