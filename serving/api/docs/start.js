SwaggerUIBundle({ dom_id: "#docs", url: "openapi.json", validatorUrl: null });
