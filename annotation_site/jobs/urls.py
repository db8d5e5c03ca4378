from django.urls import path

from annotation_site.jobs import views

urlpatterns = [
    path("activity/jobs/", views.jobs, name="jobs"),
    path("activity/jobs/<int:job_id>/", views.job, name="job"),
    path("activity/jobs/<int:job_id>/retry/", views.retry, name="retry-job"),
    path("activity/jobs/<int:job_id>/confirm/", views.confirm, name="confirm-job"),
    path("activity/jobs/<int:job_id>/discard/", views.discard, name="discard-job"),
]
