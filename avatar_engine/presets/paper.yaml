# Section 4.1 of AvatarBooth. Where it is silent, the values are those of its released settings.
field: mlp
render_size: 256
stages: [[512, 2000], [640, 2000], [768, 4000]]
learning_rate: 0.0003 # The release's. The paper prints 0.005.
timestep_ceiling: [0.7, 0.7]
guidance_scale: 100
guidance_rescale: 0
pose_control: 0
even_steps: false
texture_steps: 0
