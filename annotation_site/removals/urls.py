from django.urls import path

from annotation_site.removals import views

urlpatterns = [
    path("photos/<int:item_id>/remove/", views.remove_photo, name="remove-photo"),
    path("people/<int:person_id>/remove/", views.remove_person, name="remove-person"),
]
