"""Training a predictor on a dataset.

`pipeline.train` is the way in. `selection` chooses the photos, `crops` and `inputs` prepare them,
`loop` fits a network, `distributed` spreads that over processes, and `progress` reports on it.
Evaluation also uses `selection`, `crops` and `progress`, which need no PyTorch.
"""
