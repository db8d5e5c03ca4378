from django.urls import include, path

APPS = ("accounts", "jobs", "schemas", "library", "rounds", "predictors", "studies", "avatars")
urlpatterns = [path("", include(f"annotation_site.{app}.urls")) for app in APPS]
