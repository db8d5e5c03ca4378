from django.contrib.auth.decorators import login_not_required
from django.urls import path
from django.views.generic import TemplateView

from annotation_site.core.api import views

docs = login_not_required(TemplateView.as_view(template_name="api/docs.html"))

urlpatterns = [
    path("api/docs/", docs, name="api-docs"),
    path("api/openapi.json", views.openapi, name="openapi"),
    path("metrics", views.Metrics.as_view(), name="metrics"),
]
