"""Fine-tuning a diffusion model on one person's photos.

`photos` sorts them and `identity` is the folder that keeps them, and both are public. `tuning` runs
the paper's stages, each of which trains an adapter with `dreambooth`. `wording` names the person in
prompts.
"""
