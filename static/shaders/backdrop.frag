#version 300 es
// Sky and ground, found by following each pixel's ray. Colours are as displayed, not linear.
precision highp float;
uniform vec4 view[4];
uniform sampler2D noise;  // a tiling sea: slope east, slope north, height; and smooth clouds
uniform highp int ground;
in vec3 ray;
in vec2 from;
out vec4 colour;

const int WATER = 0, PITCH = 1;
const vec3 HAZE = vec3(0.80, 0.87, 0.92), ZENITH = vec3(0.27, 0.50, 0.83);
const vec3 SUN = vec3(-0.45, -0.5, 0.74);
const mat2 SKEW = mat2(0.8, 0.6, -0.6, 0.8);

// `blur` is log2 of the metres that a pixel covers; one tile of the noise covers `metres`.
vec4 grain(vec2 point, float metres, float blur) {
  return textureLod(noise, point / metres, blur + log2(256.0 / metres)) - 0.5;
}

vec3 clear_sky(float rise) {
  return mix(HAZE, ZENITH, rise / (0.22 + 0.78 * rise));
}

vec3 sky(vec3 towards, float pixel) {
  vec3 shade = clear_sky(towards.z);
  if (towards.z > 0.03) {
    float cover = textureLod(noise, towards.xy / (towards.z + 0.12) * 0.16, 0.0).a;
    float cloud = smoothstep(0.52, 0.8, cover) * smoothstep(0.03, 0.12, towards.z);
    return mix(shade, vec3(0.97), 0.85 * cloud);
  }
  vec2 hills = 0.03 * textureLod(noise, towards.xy * 0.45, 0.0).aa * vec2(0.95, -0.5) + vec2(-0.002, 0.022);
  vec2 cover = clamp((hills - towards.z) / pixel, 0.0, 1.0);
  return mix(mix(shade, vec3(0.69, 0.77, 0.84), cover.x), vec3(0.60, 0.70, 0.74), cover.y);
}

vec3 water(vec2 point, vec3 towards, float blur) {
  float time = view[3].w;
  vec2 slope = 0.42 * grain(point + time * vec2(0.3, 0.15), 30.0, blur).xy;
  slope += 0.22 * grain(SKEW * point - time * vec2(0.2, 0.4), 170.0, blur).xy * SKEW;
  vec3 normal = vec3(slope, 1.0);
  float facing = clamp(-dot(towards, normal), 0.0, 1.0);
  vec3 mirrored = towards + 2.0 * facing * normal;
  float grazing = (1.0 - facing) * (1.0 - facing);
  vec3 deep = vec3(0.09, 0.31, 0.40) * (1.0 + 1.1 * dot(slope, SUN.xy));
  vec3 shade = mix(deep, clear_sky(clamp(mirrored.z + 0.07, 0.0, 1.0)), 0.1 + 0.62 * grazing * grazing);
  return shade + 0.2 * view[1].w * smoothstep(0.97, 1.02, dot(mirrored, SUN));
}

float distance_to_box(vec2 point, vec2 half_size) {
  vec2 beyond = abs(point) - half_size;
  return abs(max(beyond.x, beyond.y));
}

// Metres to the middle of the nearest line of a 105 x 68 m pitch.
float markings(vec2 point) {
  vec2 quarter = abs(point), from_goal = vec2(52.5 - quarter.x, quarter.y);
  float to_spot = length(from_goal - vec2(11.0, 0.0)), to_centre = length(point);
  float gap = min(distance_to_box(point, vec2(52.5, 34.0)), abs(to_centre - 9.15));
  if (from_goal.x > 0.0 && quarter.y < 34.0) {
    gap = min(gap, min(quarter.x, max(0.0, min(to_spot, to_centre) - 0.1)));
    gap = min(gap, distance_to_box(from_goal, vec2(16.5, 20.16)));
    gap = min(gap, distance_to_box(from_goal, vec2(5.5, 9.16)));
    if (from_goal.x > 16.5) gap = min(gap, abs(to_spot - 9.15));
  }
  return gap;
}

vec3 grass(vec2 point, float blur, vec2 step_x, vec2 step_y) {
  vec4 tufts = grain(point, 23.0, blur);
  vec3 shade = vec3(0.27, 0.51, 0.22) * (1.0 + 0.12 * tufts.x + 0.08 * tufts.a);
  if (ground != PITCH || abs(point.x) > 58.0 || abs(point.y) > 39.0) return shade * 0.92;
  float stripe = (abs(fract(point.x / 10.5 + 0.25) - 0.5) - 0.25) * 10.5;
  shade *= 1.04 + 0.06 * clamp(stripe / (abs(step_x.x) + abs(step_y.x)), -1.0, 1.0);
  float gap = markings(point);
  if (gap > 2.0 * (length(step_x) + length(step_y)) + 0.07) return shade;
  // A pixel's width across the line, which is not its width along it at a low angle.
  vec2 away = (vec2(markings(point + vec2(0.01, 0.0)), markings(point + vec2(0.0, 0.01))) - gap) * 100.0;
  away = normalize(away + 1e-6);
  float pixel = abs(dot(away, step_x)) + abs(dot(away, step_y));
  float paint = clamp((0.07 - gap) / pixel + 0.7, 0.0, 1.0) * min(1.0, 0.25 + 0.14 / pixel);
  return mix(shade, vec3(0.95), paint);
}

void main() {
  vec3 towards = normalize(ray);
  float range = view[3].z / max(-towards.z, 1e-5);
  vec2 point = from + towards.xy * range;
  vec2 step_x = dFdx(point), step_y = dFdy(point);
  float pixel = fwidth(towards.z);
  if (towards.z >= 0.0) {
    colour = vec4(sky(towards, pixel), 1.0);
    return;
  }
  // The side of a square as large as the pixel's footprint: sharper than its length, yet steady.
  float blur = 0.5 * log2(abs(step_x.x * step_y.y - step_x.y * step_y.x) + 1e-12) + 0.5;
  vec3 shade = ground == WATER ? water(point, towards, blur) : grass(point, blur, step_x, step_y);
  colour = vec4(mix(shade, HAZE, view[1].w * 0.7 * range / (range + 3000.0)), 1.0);
}
