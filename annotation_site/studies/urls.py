from django.urls import path

from annotation_site.studies import views

urlpatterns = [
    path("studies/", views.studies, name="studies"),
    path("studies/new/", views.new_study, name="new-study"),
    path("studies/tables/", views.paper_tables, name="paper-tables"),
    path("studies/<int:round_id>/", views.study, name="study"),
]
