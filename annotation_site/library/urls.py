from django.urls import path

from annotation_site.library import views

urlpatterns = [
    path("photos/", views.photos, name="photos"),
    path("photos/import/", views.import_photos, name="import-photos"),
]
