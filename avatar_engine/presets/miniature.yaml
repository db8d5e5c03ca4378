# For the 64 px model in tests/data/miniature, which runs on a CPU. It is for checking the engine.
field: grid
render_size: 48
stages: [[56, 40], [64, 160]]
learning_rate: 0.03
timestep_ceiling: [0.98, 0.5]
guidance_scale: 2
guidance_rescale: 0
pose_control: 1.0
even_steps: true
keep_head: true
shape_pace: 0.15
voxel: 0.025
faces: 8000
texture_size: 256
texture_steps: 30
turntable_size: 128
checkpoint_every: 40
preview_every: 20
tuning:
  size: 64
  first_face_steps: 150
  face_steps: 100
  body_steps: 300
  batch: 4
  learning_rate: 0.003
  rank: 16
  body_prior_weight: 0.2
  prior_pictures: 24
  surround_views: 8
  sampling_steps: 10
  sampling_guidance: 2
