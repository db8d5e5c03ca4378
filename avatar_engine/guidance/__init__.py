"""Guiding renders with a diffusion model, by score distillation sampling (SDS).

`shots` samples a camera and a prompt, and `score` turns a `Denoiser`'s prediction into a gradient.
`stable` is the denoiser for Stable Diffusion, with `openpose` for its ControlNet. `sources` names
the models, `loading` opens them, and `cost` estimates a run's time on a CPU.
"""
