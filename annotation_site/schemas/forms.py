from django import forms


class SchemaFileForm(forms.Form):
    file = forms.FileField(
        label="YAML file, or a Label Studio labelling config",
        help_text="It becomes a draft. Under the name of an existing schema, that is the schema’s "
        "next version, in place of any other draft. A labelling config takes its file’s name.",
    )
