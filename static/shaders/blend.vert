#version 300 es
// The paper's renders: objects in one colour, or with two of their views lit red and blue.

layout(location = 0) in vec4 vertex;  // a point, and the view of its triangle's front
layout(location = 1) in vec4 across;
layout(location = 2) in vec4 up;
layout(location = 3) in vec4 depth;
layout(location = 4) in vec4 near;

uniform vec3 paint;
uniform vec2 lit;  // the views to light, or -1

flat out vec3 front;
flat out vec3 back;

vec3 shade(float view) {
  return paint + vec3(view == lit.x, 0.0, view == lit.y);
}

void main() {
  vec4 point = vec4(vertex.xyz, 1.0);
  float w = dot(depth, point);
  gl_Position = vec4(dot(across, point), dot(up, point), w - 2.0 * near.x, w);  // no far plane
  front = shade(vertex.w);
  back = shade(float(int(vertex.w) ^ 1));
}
