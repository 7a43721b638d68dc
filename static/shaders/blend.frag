#version 300 es
precision highp float;

flat in vec3 front;
flat in vec3 back;
out vec4 colour;

void main() {
  colour = vec4(gl_FrontFacing ? front : back, 1.0);
}
