from django.urls import include, path

urlpatterns = [
    path("", include(f"annotation_site.{app}.urls"))
    for app in ("accounts", "jobs", "schemas", "library", "rounds", "predictors", "studies")
]
