from django.http import HttpResponse
from prometheus_client import CONTENT_TYPE_LATEST, generate_latest

from annotation_site.accounts.authentication import Call
from annotation_site.core.api.operations import operation, route
from annotation_site.operations.monitoring import REGISTRY


@operation(file="text/plain", tag="api")
def read_metrics(call: Call) -> HttpResponse:
    """Read this process's metrics, for Prometheus."""
    return HttpResponse(generate_latest(REGISTRY), CONTENT_TYPE_LATEST)


urlpatterns = [route("metrics", "metrics", get=read_metrics)]
