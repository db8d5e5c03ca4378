"""The model server, which is three BentoML services, and its client.

`service.ModelServer` is the public service, and `api` has its routes. It depends on
`predictor.PredictorService` and `engine.service.EngineService`. Other programs import
`serving.client` alone, so this file imports nothing.
"""
