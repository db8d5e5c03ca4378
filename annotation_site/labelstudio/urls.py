from django.urls import path

from annotation_site.labelstudio import views

urlpatterns = [
    path("rounds/<int:round_id>/label-studio/", views.bridge, name="label-studio"),
    path("rounds/<int:round_id>/label-studio/pull/", views.pull, name="label-studio-pull"),
    path("rounds/<int:round_id>/label-studio/unlink/", views.end_link, name="label-studio-unlink"),
    path("label-studio/pictures/<str:signed>/", views.picture, name="label-studio-picture"),
]
