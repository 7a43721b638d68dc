#version 300 es
// Two sizes of wave tilt the surface, which mirrors more of the sky the lower it is seen from.
precision highp float;
uniform vec4 view[4];
uniform sampler2D noise;  // a tile of sea: slope east, slope north, height; and of cloud
in vec3 ray;
in vec2 from;
out vec4 colour;

const vec3 HAZE = vec3(0.80, 0.87, 0.92), ZENITH = vec3(0.27, 0.50, 0.83);
const mat2 SKEW = mat2(0.8, 0.6, -0.6, 0.8);

void main() {
  vec3 towards = normalize(ray);
  float dip = max(-towards.z, 1e-5), range = view[3].z / dip, time = view[3].w;
  vec2 point = from + towards.xy * range;
  vec2 ripple = texture(noise, (point + time * vec2(0.3, 0.15)) / 30.0).xy - 0.5;
  vec2 swell = texture(noise, (SKEW * point - time * vec2(0.2, 0.4)) / 170.0).xy - 0.5;
  vec2 slope = 0.42 * ripple + 0.26 * swell * SKEW;

  float facing = clamp(dip - dot(towards.xy, slope), 0.0, 1.0);
  float rise = clamp(2.0 * facing - dip + 0.07, 0.0, 1.0), grazing = (1.0 - facing) * (1.0 - facing);
  vec3 deep = vec3(0.09, 0.31, 0.40) * (1.0 - 0.5 * (slope.x + slope.y));
  vec3 shade = mix(deep, mix(HAZE, ZENITH, rise / (0.22 + 0.78 * rise)), 0.1 + 0.62 * grazing * grazing);
  colour = vec4(mix(shade, HAZE, view[1].w * 0.7 * range / (range + 3000.0)), 1.0);
}
