from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [("predictors", "0002_comparisons")]

    operations = [
        migrations.AddField(
            model_name="trainingrun", name="untrained", field=models.JSONField(default=list)
        ),
    ]
