#version 300 es
// A patch of ground under an object: its wake, or the ring that shows it selected.
uniform vec4 view[4];
// Two rows a mark: centre from the eye, and forward; half beam, half length and speed (0: a ring).
uniform vec4 marks[200];
flat out vec3 size;
out vec2 local;  // right and forward of the centre
out vec3 place;  // east, north, depth

const float WAKE_SECONDS = 6.0;

void main() {
  vec4 pose = marks[2 * gl_InstanceID];
  size = marks[2 * gl_InstanceID + 1].xyz;
  vec2 corner = vec2(gl_VertexID & 1, gl_VertexID >> 1) * 2.0 - 1.0;
  local = corner * size.xy * 1.5;
  if (size.z > 0.0) {
    float behind = (0.5 - 0.5 * corner.y) * (2.0 * size.y + WAKE_SECONDS * size.z);
    local = vec2(corner.x * (1.0 + 0.2 * behind), size.y - behind);
  }
  vec3 point = vec3(pose.xy + local.x * vec2(pose.w, -pose.z) + local.y * pose.zw, -view[3].z);
  float depth = dot(point, view[1].xyz), w = mix(1.0, depth, view[1].w);
  place = vec3(view[3].xy + point.xy, depth);
  gl_Position = vec4(dot(point, view[0].xyz) / view[0].w, dot(point, view[2].xyz) / view[2].w, w - 0.2, w);
}
