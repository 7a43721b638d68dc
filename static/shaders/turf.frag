#version 300 es
// Grass, with or without a mown and marked football pitch of 105 x 68 m about the origin.
precision highp float;
uniform vec4 view[4];
uniform sampler2D noise;
uniform float marked;
in vec3 ray;
in vec2 from;
out vec4 colour;

const vec3 HAZE = vec3(0.80, 0.87, 0.92);

// How much of a pixel `pixel` metres wide is covered by a line that is `gap` metres away.
vec4 line(vec4 gap, vec4 pixel) {
  return clamp((0.07 - abs(gap)) / pixel + 0.7, 0.0, 1.0) * min(0.25 + 0.14 / pixel, 1.0);
}

float markings(vec2 point, vec2 pixel) {
  vec2 at = abs(point);
  // Touch line, and the sides of the two areas; then halfway line, goal line and the areas' fronts.
  vec4 along = line(at.y - vec4(34.0, 20.16, 9.16, 1e6), pixel.yyyy);
  along *= step(vec4(0.0, 36.0, 47.0, 0.0), at.xxxx) * step(at.x, 52.5);
  vec4 across = line(at.x - vec4(0.0, 52.5, 36.0, 47.0), pixel.xxxx);
  across *= step(at.yyyy, vec4(34.0, 34.0, 20.16, 9.16));
  // Centre circle and penalty arc, and the spot in each.
  vec2 radii = vec2(length(point), length(at - vec2(41.5, 0.0)));
  vec4 rings = line(vec4(radii - 9.15, max(radii - 0.1, 0.0)), fwidth(radii).xyxy + 1e-4);
  rings.y *= step(at.x, 36.0);
  vec4 most = max(max(along, across), rings);
  return max(max(most.x, most.y), max(most.z, most.w));
}

void main() {
  vec3 towards = normalize(ray);
  float range = view[3].z / max(-towards.z, 1e-5);
  vec2 point = from + towards.xy * range, pixel = fwidth(point) + 1e-5;
  vec4 tufts = texture(noise, point / 23.0) - 0.5;
  float stripe = (abs(fract(point.x / 10.5 + 0.25) - 0.5) - 0.25) * 10.5;
  float mown = marked * step(abs(point.x), 58.0) * step(abs(point.y), 39.0);
  float light = 0.92 + 0.12 * tufts.x + 0.08 * tufts.a + mown * (0.12 + 0.06 * clamp(stripe / pixel.x, -1.0, 1.0));
  vec3 shade = mix(vec3(0.27, 0.51, 0.22) * light, vec3(0.95), mown * markings(point, pixel));
  colour = vec4(mix(shade, HAZE, view[1].w * 0.7 * range / (range + 3000.0)), 1.0);
}
