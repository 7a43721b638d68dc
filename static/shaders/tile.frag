#version 300 es
precision highp float;

const float NEAR = 0.1;

flat in vec2 codes;
out vec4 colour;

void main() {
  // Inverse depth in a float buffer is as fine at a kilometre as at a metre. 0 fails the depth test.
  float nearness = NEAR * gl_FragCoord.w;
  gl_FragDepth = nearness <= 1.0 ? nearness : 0.0;
  colour = vec4(gl_FrontFacing ? codes.x : codes.y);
}
