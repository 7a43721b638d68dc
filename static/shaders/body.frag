#version 300 es
// Writes premultiplied colour: the backdrop goes underneath afterwards, and shows through echoes.
precision highp float;
uniform vec4 view[4];
uniform sampler2D noise;
uniform float afloat;
flat in vec4 shade;
in vec4 place;
out vec4 colour;

const vec3 HAZE = vec3(0.80, 0.87, 0.92);

void main() {
  float opacity = shade.a;
  if (afloat > 0.0 && place.z < -0.005) {
    // Where the ray meets the surface, ripples break up whatever lies beyond it.
    vec2 surface = view[3].xy + place.xy * mix(1.0, view[3].z / (view[3].z - place.z), view[1].w);
    float ripple = texture(noise, (surface + view[3].w * vec2(0.3, 0.15)) / 30.0).y;
    opacity = 0.55 * smoothstep(0.2, 0.65, ripple) / (1.0 - 0.15 * place.z);
  }
  float haze = view[1].w * 0.7 * place.w / (place.w + 3000.0);
  colour = vec4(mix(shade.rgb, HAZE, haze), 1.0) * opacity;
  // Logarithmic depth tells a blade from its shaft a kilometre away. Shadows yield to flat objects.
  gl_FragDepth = log2(1.0 + place.w) / 28.0 + (shade.a < 1.0 ? 2e-6 : 0.0);
}
