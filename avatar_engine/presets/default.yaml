field: grid
render_size: 256
stages: [[512, 2000]]
learning_rate: 0.03
timestep_ceiling: [0.98, 0.5]
guidance_scale: 50
guidance_rescale: 0.5
pose_control: 1.0
even_steps: true
keep_head: true
texture_steps: 300
# Faces need about a thousand steps at batch 2, and do best with the text encoder trained.
tuning:
  face_steps: 1000
  batch: 2
  learning_rate: 0.0001
  text_encoder: true
