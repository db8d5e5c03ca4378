const docs = document.getElementById("docs");

SwaggerUIBundle({
  domNode: docs,
  url: docs.dataset.url,
  validatorUrl: null,
  // So that "Try it out" works for someone who is signed in, with no token.
  requestInterceptor(request) {
    request.headers["X-CSRFToken"] = document.cookie.match(/(?:^|; )tagbooth_csrf=([^;]*)/)?.[1] ?? "";
    return request;
  },
});
