from django.urls import path

from annotation_site.schemas import views

urlpatterns = [
    path("schemas/", views.schemas, name="schemas"),
    path("schemas/new/", views.new_schema, name="new-schema"),
    path("schemas/save/", views.save_schema, name="save-schema"),
    path("schemas/import/", views.import_schema, name="import-schema"),
    path("schemas/<int:version_id>/", views.schema, name="schema"),
    path("schemas/<int:version_id>/edit/", views.edit_schema, name="edit-schema"),
    path("schemas/<int:version_id>/discard/", views.discard_draft, name="discard-draft"),
]
