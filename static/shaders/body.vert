#version 300 es
// An echoed object is drawn twice: itself, and its echo on the ground (a reflection or a shadow).
uniform vec4 view[4];
uniform float afloat;
uniform int echoed;
// Five rows an object: rotation and position from the eye (3); colour and highlight; swing.
uniform vec4 bodies[200];
layout(location = 0) in vec3 rest;
layout(location = 1) in vec3 normal;
layout(location = 2) in vec4 paint;  // linear colour, and the share that is the object's own
layout(location = 3) in vec3 swing_sine;
layout(location = 4) in vec3 swing_cosine;
flat out vec4 shade;
out vec4 place;  // east and north from the eye, height above the ground, depth

const vec3 SUN = vec3(-0.45, -0.5, 0.74);

void main() {
  int row = 5 * (gl_InstanceID >> echoed);
  mat3x4 pose = mat3x4(bodies[row], bodies[row + 1], bodies[row + 2]);
  vec4 own = bodies[row + 3], swing = bodies[row + 4];
  vec3 point = vec4(rest + swing.x * swing_sine + swing.y * swing_cosine, 1.0) * pose;
  float height = point.z + view[3].z;

  vec3 facing = vec4(normal, 0.0) * pose;
  if (dot(facing, mix(view[1].xyz, point, view[1].w)) > 0.0) facing = -facing;
  vec3 light = mix(vec3(0.30, 0.33, 0.35), vec3(0.52, 0.57, 0.66), 0.5 + 0.5 * facing.z);
  light += vec3(0.72, 0.66, 0.55) * max(0.0, dot(facing, SUN)) + 0.3 * own.a;
  shade = vec4(pow(min(paint.rgb * mix(vec3(1.0), own.rgb, paint.a) * light, 1.0), vec3(1.0 / 2.2)), 1.0);

  if ((gl_InstanceID & echoed) == 1) {
    height = max(height, 0.0);
    if (afloat > 0.0) {
      height = -height - 0.01;
      shade = vec4(0.7 * shade.rgb, 0.5);
    } else {
      point.xy -= SUN.xy / SUN.z * height;
      height = 0.0;
      shade = vec4(0.02, 0.06, 0.08, 0.42);
    }
    point.z = height - view[3].z;
  }
  float depth = dot(point, view[1].xyz), w = mix(1.0, depth, view[1].w);
  place = vec4(point.xy, height, depth);
  // Clip-space depth only cuts at the analysis's near plane; the fragment shader writes its own.
  gl_Position = vec4(dot(point, view[0].xyz) / view[0].w, dot(point, view[2].xyz) / view[2].w, w - 0.2, w);
}
