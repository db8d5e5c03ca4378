from django.urls import include, path

from annotation_site.systems import views

of_a_system = [
    path("", views.system, name="system"),
    path("queue/", views.queue_assets, name="queue-assets"),
    path("delete/", views.delete_system, name="delete-system"),
    path("assets/<int:asset_id>/delete/", views.delete_asset, name="delete-asset"),
]
urlpatterns = [
    path("systems/", views.systems, name="systems"),
    path("systems/add/", views.add_system, name="add-system"),
    path("systems/<int:system_id>/", include(of_a_system)),
]
