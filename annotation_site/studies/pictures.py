from annotation_site.library.models import Item
from annotation_site.rounds.models import Assignment


def trial_pictures(assignment: Assignment, order: list[int]) -> list[Item | str]:
    """The photo, then the trial's own pictures in the order given."""
    listed = assignment.task.content["pictures"]
    shown = (listed[position] for position in order)
    others = [Item.objects.get(pk=one) if isinstance(one, int) else one for one in shown]
    return [assignment.task.item, *others]
