from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [("predictors", "0003_untrained_attributes")]

    operations = [
        migrations.AlterField(
            model_name="trainingrun",
            name="preset",
            field=models.CharField(
                choices=[
                    ("default", "default: accurate, and quick to serve"),
                    ("accurate", "accurate: for pre-filling and batches; far slower to serve"),
                    ("fast", "fast: serves more photos a second"),
                    ("paper", "paper: fine-tunes a ResNet-50; slow without a GPU"),
                ],
                max_length=20,
            ),
        ),
    ]
