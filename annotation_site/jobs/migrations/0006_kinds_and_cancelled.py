from django.db import migrations, models

# A job used to store its function's dotted path. The modules varied, but the last part did not.
KIND_OF_FUNCTION = {
    "import_uploaded_photos": "import_photos",
    "add_uploaded_system": "import_system",
    "import_uploaded_labels": "import_labels",
    "export_in_background": "export_dataset",
    "train": "train",
    "compare": "compare",
    "prefill": "prefill",
    "create_in_background": "create_study",
    "rate_in_background": "rate_avatars",
    "push": "label_studio_push",
    "pull": "label_studio_pull",
}
STATUSES = ("waiting", "running", "planned", "finished", "failed", "cancelled")


def rewrite(apps, schema_editor):
    jobs = apps.get_model("jobs", "Job").objects.using(schema_editor.connection.alias)
    for function, kind in KIND_OF_FUNCTION.items():
        jobs.filter(kind__endswith=f".{function}").update(kind=kind)
    jobs.filter(status="failed", stage="cancelled").update(status="cancelled", stage="")


class Migration(migrations.Migration):
    dependencies = [("jobs", "0005_no_file_names")]
    operations = [
        migrations.RenameField("job", "function", "kind"),
        migrations.AlterField(
            "job",
            "status",
            models.CharField(
                choices=[(one, one.title()) for one in STATUSES], default="waiting", max_length=20
            ),
        ),
        migrations.RunPython(rewrite),
    ]
