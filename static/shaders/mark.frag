#version 300 es
precision highp float;
uniform sampler2D noise;
flat in vec3 size;
in vec2 local;
in vec3 place;
out vec4 colour;

const float WAKE_SECONDS = 6.0;

void main() {
  gl_FragDepth = log2(1.0 + place.z) / 28.0;
  float radius = length(local / size.xy), pixel = fwidth(radius);
  float froth = texture(noise, place.xy / 13.0).z;
  if (size.z == 0.0) {
    float ring = clamp(1.5 - abs(radius - 1.0) / max(pixel, 0.012), 0.0, 1.0);
    colour = vec4(1.0, 0.82, 0.15, 1.0) * max(ring, 0.16 * step(radius, 1.0));
    return;
  }
  float behind = size.y - local.y, astern = behind - 2.0 * size.y, across = abs(local.x);
  float left = 1.0 - behind / (2.0 * size.y + WAKE_SECONDS * size.z);
  float bow_wave = max(0.0, 1.0 - abs(across - 0.15 * behind) / (0.25 + 0.03 * behind));
  float trail = smoothstep(-2.0, 0.0, astern) * max(0.0, 1.0 - across / (0.5 + 0.07 * max(astern, 0.0)));
  float foam = (0.6 * bow_wave * left + trail) * left * min(1.0, size.z / 4.0);
  colour = vec4(0.92, 0.96, 0.97, 1.0) * min(0.85, foam * smoothstep(0.2, 0.75, froth));
}
