import re

from django.db import migrations

_UPLOAD = re.compile(r".*[/\\](uploads[/\\][^/\\]+[/\\]upload(?:[/\\].*)?)")


def rewrite(apps, schema_editor):
    """Uploads are named from the home folder, and exports live at another address."""
    for job in apps.get_model("jobs", "Job").objects.using(schema_editor.connection.alias):

        def within(value, job=job):
            if isinstance(value, list):
                return [within(part) for part in value]
            if isinstance(value, str) and (upload := _UPLOAD.fullmatch(value)):
                job.uploads.append(upload[1])
                return upload[1]
            return value

        job.arguments = {name: within(value) for name, value in job.arguments.items()}
        job.function = job.function.replace("rounds.exports.", "rounds.datasets.")
        if job.outcome.get("link", "").startswith("/datasets/"):
            job.outcome["link"] = f"/api/jobs/{job.pk}/dataset/"
        job.save()


class Migration(migrations.Migration):
    dependencies = [("jobs", "0002_plans_and_attempts")]
    operations = [migrations.RunPython(rewrite)]
