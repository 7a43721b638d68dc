#version 300 es
// One triangle over the whole view, carrying each pixel's ray.
uniform vec4 view[4];  // right and half width; forward and 1 for perspective; up and half height; eye and time
out vec3 ray;
out vec2 from;

void main() {
  vec2 at = vec2(gl_VertexID & 1, gl_VertexID >> 1) * 4.0 - 1.0;
  vec3 across = at.x * view[0].w * view[0].xyz + at.y * view[2].w * view[2].xyz;
  ray = view[1].xyz + across * view[1].w;
  from = view[3].xy + across.xy * (1.0 - view[1].w);
  gl_Position = vec4(at, 0.0, 1.0);
}
