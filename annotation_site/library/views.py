from django.core.files.uploadedfile import UploadedFile
from django.db.models import Count
from django.http import HttpResponse
from django.shortcuts import get_object_or_404, redirect, render

from annotation_site.accounts.access import SignedInRequest
from annotation_site.jobs.services import start_job
from annotation_site.library import services
from annotation_site.library.forms import PhotosForm, SystemForm
from annotation_site.library.models import Item, System
from annotation_site.library.photo_import import import_uploaded_photos
from annotation_site.library.selectors import assets_in_order, catalogue_of
from annotation_site.library.sources import keep_uploads
from annotation_site.library.storage import picture_response
from annotation_site.publishing import served_version
from annotation_site.schemas.models import SchemaVersion
from annotation_site.ui.pages import bound, form_page, page_of


def photos(request: SignedInRequest) -> HttpResponse:
    listed = Item.objects.photos()
    races = listed.exclude(race="").order_by().values_list("race").annotate(Count("id"))
    if query := request.GET.get("q", "").strip()[:200]:
        listed = listed.filter(name__icontains=query)
    context = {"page": page_of(request, listed), "q": query, "races": sorted(races)}
    return render(request, "library/photos.html", context)


def import_photos(request: SignedInRequest) -> HttpResponse:
    def start(photos: list[UploadedFile], metadata: UploadedFile | None) -> HttpResponse:
        job = start_job(
            import_uploaded_photos,
            actor=request.user,
            title=f"Import {photos[0].name if len(photos) == 1 else f'{len(photos)} files'}",
            photos=keep_uploads(photos),
            metadata=f"{keep_uploads([metadata])}/{metadata.name}" if metadata else "",
        )
        return redirect(job)

    intro = "A photo that is already in the library is not added again."
    form = bound(PhotosForm, request)
    return form_page(request, form, start, title="Import photos", intro=intro, submit="Import")


def picture(request: SignedInRequest, item_id: int) -> HttpResponse:
    return picture_response(get_object_or_404(Item, pk=item_id))


def systems(request: SignedInRequest) -> HttpResponse:
    version, rows = served_version(), []
    for system in System.objects.all():
        catalogue = catalogue_of(system, version)
        assets = assets_in_order(system, catalogue)
        sample = assets[:: max(1, len(assets) // 6)][:6]
        rows.append((system, len(assets), int(catalogue.tagged.sum()), sample))
    return render(request, "library/systems.html", {"rows": rows})


def add_system(request: SignedInRequest) -> HttpResponse:
    def start(name: str, art: list[UploadedFile], version: SchemaVersion) -> HttpResponse:
        services.check_system_name(name)
        job = start_job(
            services.add_uploaded_system,
            actor=request.user,
            title=f"Import the rendering system {name}",
            name=name,
            files=keep_uploads(art),
            version_id=version.pk,
        )
        return redirect(job)

    initial = {"name": request.GET.get("name"), "version": served_version()}
    intro = "A new system needs tags for its assets, and no retraining."
    form = bound(SystemForm, request, initial=initial)
    return form_page(
        request, form, start, title="Add a rendering system", intro=intro, submit="Add"
    )
