#version 300 es
// Clear sky, clouds and distant hills. Backdrop colours are as displayed, not linear.
precision highp float;
uniform sampler2D noise;
in vec3 ray;
out vec4 colour;

const vec3 HAZE = vec3(0.80, 0.87, 0.92), ZENITH = vec3(0.27, 0.50, 0.83);

void main() {
  vec3 towards = normalize(ray);
  float rise = max(towards.z, 0.0);
  // One look-up serves both: clouds lie on a dome, and below them the hills follow the bearing.
  float cover = texture(noise, towards.xy * 0.16 / (max(rise, 0.03) + 0.12)).a;
  float cloud = smoothstep(0.52, 0.8, cover) * smoothstep(0.03, 0.12, rise);
  vec3 shade = mix(mix(HAZE, ZENITH, rise / (0.22 + 0.78 * rise)), vec3(0.97), 0.85 * cloud);
  vec2 hills = clamp((cover * vec2(0.016, -0.008) + vec2(0.005, 0.009) - rise) / fwidth(towards.z), 0.0, 1.0);
  colour = vec4(mix(mix(shade, vec3(0.69, 0.77, 0.84), hills.x), vec3(0.58, 0.69, 0.73), hills.y), 1.0);
}
