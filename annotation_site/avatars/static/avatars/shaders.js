export const ATTRIBUTES = { POSITION: 3, NORMAL: 3, TANGENT: 4, TEXCOORD_0: 2, JOINTS_0: 4, WEIGHTS_0: 4 };

export const VERTEX = `#version 300 es
in vec3 POSITION, NORMAL;
in vec4 TANGENT, JOINTS_0, WEIGHTS_0;
in vec2 TEXCOORD_0;
uniform mat4 projection, view, bones[56];
out vec3 normal;
out vec4 tangent;
out vec2 uv;
void main() {
  ivec4 at = ivec4(JOINTS_0);
  mat4 toEye = view * (WEIGHTS_0.x * bones[at.x] + WEIGHTS_0.y * bones[at.y] + WEIGHTS_0.z * bones[at.z] + WEIGHTS_0.w * bones[at.w]);
  normal = mat3(toEye) * NORMAL;
  tangent = vec4(mat3(toEye) * TANGENT.xyz, TANGENT.w);
  uv = TEXCOORD_0;
  gl_Position = projection * toEye * vec4(POSITION, 1.0);
}`;

export const FRAGMENT = `#version 300 es
precision highp float;
uniform sampler2D colours, relief;
in vec3 normal;
in vec4 tangent;
in vec2 uv;
out vec4 pixel;
void main() {
  vec3 up = normalize(normal), right = normalize(tangent.xyz);
  vec3 facing = normalize(mat3(right, cross(up, right) * tangent.w, up) * (2.0 * texture(relief, uv).xyz - 1.0));
  float light = 0.36 + 0.62 * max(0.0, dot(facing, vec3(-0.45, 0.55, 0.7))) + 0.2 * max(0.0, dot(facing, vec3(0.89, 0.11, 0.44)));
  pixel = vec4(texture(colours, uv).rgb * pow(light, 1.0 / 2.2), 1.0);
}`;
