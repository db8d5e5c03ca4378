from django.db import migrations


class Migration(migrations.Migration):
    dependencies = [("rounds", "0005_mark_training_answers")]
    operations = [migrations.RenameField("member", "takes", "scope")]
