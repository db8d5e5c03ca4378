"""Training runs, releases, pre-filling and the try-it page.

Other apps ask `served` which predictors are in service.
"""
