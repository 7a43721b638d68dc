#version 300 es
// Places one copy of a model in one tile of a strip that is a tile wide.

layout(location = 0) in vec4 vertex;  // a point, and the view of its triangle's front
layout(location = 1) in vec4 across;
layout(location = 2) in vec4 up;
layout(location = 3) in vec4 depth;
layout(location = 4) in vec4 slot;  // the tile's offset and scale in the strip; 1 for an occluder

flat out vec2 codes;  // for the triangle's front and back

void main() {
  vec4 point = vec4(vertex.xyz, 1.0);
  float y = dot(up, point), w = dot(depth, point);
  // The viewport clips the tile's sides. Depth is written for each fragment, which frees the near
  // and far planes to clip its bottom and top: nothing is drawn outside a tile, however large.
  gl_Position = vec4(dot(across, point), (y + slot.x * w) * slot.y, y, w);
  int view = int(vertex.w);
  codes = (slot.z > 0.0 ? vec2(1.0) : vec2(2 << view, 2 << (view ^ 1))) / 255.0;
}
