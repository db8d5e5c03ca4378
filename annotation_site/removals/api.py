from django.shortcuts import get_object_or_404

from annotation_site.accounts.authentication import ApiRequest
from annotation_site.accounts.selectors import people_with_counts
from annotation_site.core.api.operations import operation, route
from annotation_site.library.models import Item
from annotation_site.removals import services


@operation()
def remove_photo(request: ApiRequest, item_id: int) -> None:
    """Remove a photo for good, with its answers and the stored exports of its rounds."""
    photo = get_object_or_404(Item.objects.photos(), pk=item_id)
    services.remove_photo(actor=request.user, photo=photo)


@operation()
def remove_person(request: ApiRequest, person_id: int) -> None:
    """Remove a person's name, answers and uploads for good, with the exports that hold them."""
    person = get_object_or_404(people_with_counts(), pk=person_id)
    services.remove_person(actor=request.user, person=person)


urlpatterns = [
    route("photos/<int:item_id>/", "photo", delete=remove_photo),
    route("people/<int:person_id>/data/", "person-data", delete=remove_person),
]
