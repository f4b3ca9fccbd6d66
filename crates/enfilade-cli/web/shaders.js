// The three programs: the ground, what lies on it, and boxes. Each is a vertex and a fragment shader.

const HEAD = "#version 300 es\nprecision highp float;\n";

const TINTED = `${HEAD}
in vec4 tint;
out vec4 pixel;
void main() { pixel = tint; }`;

/** One quad. A cell's look comes from its character, so the cost does not grow with the level. */
export const GROUND = [
  `${HEAD}
uniform mat4 view;
uniform vec2 size;
out vec2 at;
void main() {
  at = size * vec2(gl_VertexID & 1, gl_VertexID >> 1);
  gl_Position = view * vec4(at.x - 0.5, 0.0, at.y - 0.5, 1.0);
}`,
  `${HEAD}
uniform sampler2D terrain, heat, reached;
uniform vec2 size;
uniform float scale;
in vec2 at;
out vec4 pixel;

int kindAt(vec2 spot) { return int(texture(terrain, spot / size).r * 255.0 + 0.5); }

void main() {
  int kind = kindAt(at);
  vec2 within = abs(fract(at) - 0.5);
  float line = smoothstep(1.2, 0.0, (0.5 - max(within.x, within.y)) * scale) * smoothstep(7.0, 22.0, scale);
  vec3 colour = vec3(0.135, 0.155, 0.19) + 0.035 * line;
  colour = mix(colour, vec3(0.16, 0.44, 0.52), 0.6 * texture(reached, at / size).r);
  float value = texture(heat, at / size).r;
  vec3 glow = mix(mix(vec3(0.3, 0.1, 0.48), vec3(0.8, 0.2, 0.4), smoothstep(0.0, 0.55, value)), vec3(1.0, 0.9, 0.62), smoothstep(0.55, 1.0, value));
  colour = mix(colour, glow, 0.68 * smoothstep(0.0, 0.3, value));
  if (kind == 126) colour = vec3(0.1, 0.27, 0.42) + 0.03 * sin(5.0 * at.y + 2.0 * sin(3.0 * at.x));
  if (kind == 37) colour = mix(colour, vec3(0.62), 0.3 + 0.08 * sin(9.0 * (at.x + at.y)));
  if (kindAt(at - vec2(0.3, 0.45)) == 35) colour *= 0.72;
  if (kind == 61) colour = vec3(0.56, 0.5, 0.36);
  if (kind == 35) colour = vec3(0.36, 0.395, 0.46);
  pixel = vec4(colour, 1.0);
}`,
];

export const FLATS = [
  `${HEAD}
uniform mat4 view;
layout(location = 0) in vec2 spot;
layout(location = 1) in vec4 colour;
out vec4 tint;
void main() {
  tint = colour;
  gl_Position = view * vec4(spot.x, 0.0, spot.y, 1.0);
}`,
  TINTED,
];

/** Only the three faces of a box that are turned to the viewer are made. */
export const BOXES = [
  `${HEAD}
uniform mat4 view;
uniform vec3 toViewer;
layout(location = 0) in vec3 middle;
layout(location = 1) in mat3 halfEdges;
layout(location = 4) in vec3 colour;
out vec4 tint;
const vec2 CORNERS[6] = vec2[](vec2(-1, -1), vec2(1, -1), vec2(1, 1), vec2(-1, -1), vec2(1, 1), vec2(-1, 1));
void main() {
  int face = gl_VertexID / 6;
  vec3 out_ = halfEdges[face] * (dot(halfEdges[face], toViewer) < 0.0 ? -1.0 : 1.0);
  vec2 corner = CORNERS[gl_VertexID % 6];
  tint = vec4(colour * (0.62 + 0.45 * dot(normalize(out_), vec3(-0.36, 0.86, 0.1))), 1.0);
  gl_Position = view * vec4(middle + out_ + corner.x * halfEdges[(face + 1) % 3] + corner.y * halfEdges[(face + 2) % 3], 1.0);
}`,
  TINTED,
];
