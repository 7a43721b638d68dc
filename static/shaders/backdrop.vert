#version 300 es
// One triangle over the whole view, cut at the horizon. A software renderer runs both sides of
// every branch, so sky, water and turf each have a shader of their own.
uniform vec4 view[4];  // right, half width; forward, 1 for perspective; up, half height; eye, time
uniform float side;    // 1 for the sky, -1 for the ground
out vec3 ray;
out vec2 from;

void main() {
  vec2 at = vec2(gl_VertexID & 1, gl_VertexID >> 1) * 4.0 - 1.0;
  vec3 across = at.x * view[0].w * view[0].xyz + at.y * view[2].w * view[2].xyz;
  ray = view[1].xyz + across * view[1].w;
  from = view[3].xy + across.xy * (1.0 - view[1].w);
  // The near plane does the cutting, with a hair of overlap so that no pixel is left out.
  float inside = side * ray.z / (length(vec3(view[0].w, view[2].w, 0.0)) * view[1].w + abs(view[1].z));
  gl_Position = vec4(at, 0.3 * (inside + 0.001) - 1.0, 1.0);
}
