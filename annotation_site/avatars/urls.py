from django.urls import path

from annotation_site.avatars import views

urlpatterns = [
    path("avatars/", views.avatars, name="avatars"),
    path("avatars/rate/", views.rate, name="rate-avatars"),
    path("avatars/<int:avatar_id>/", views.avatar, name="avatar"),
    path("avatars/<int:avatar_id>/progress/", views.progress, name="avatar-progress"),
    path("avatars/<int:avatar_id>/stop/", views.stop_or_resume, name="stop-avatar"),
    path("avatars/<int:avatar_id>/delete/", views.delete_avatar, name="delete-avatar"),
    path("avatars/people/new/", views.new_identity, name="new-identity"),
    path("avatars/people/<int:identity_id>/", views.identity, name="identity"),
    path("avatars/people/<int:identity_id>/delete/", views.delete_identity, name="delete-identity"),
]
