// A part of the scope, on the ground: a bright line round a tinted plot. In the tree, a paved lot.
varying vec2 inside; // from the plot's middle
flat varying vec2 halves;
uniform float inTree;

// How far the line's glow reaches.
float spill() { return 9. * focus / focalLength; }

#ifdef VERTEX

attribute vec4 rect;

void main() {
  halves = rect.zw / 2.;
  inside = position.xy * vec2(1., -1.) * (rect.zw + 2. * spill());
  vec2 at = rect.xy + halves + inside;
  gl_Position = toClip(vec3(at.x, 0., at.y));
}

#else

void main() {
  float rounding = min(mix(.12, .46, inTree), min(halves.x, halves.y));
  vec2 past = abs(inside) - halves + rounding;
  float edge = length(max(past, 0.)) + min(max(past.x, past.y), 0.) - rounding;
  float line = within(abs(edge), fwidth(edge) * .7 * pixelRatio);
  float glow = pow(max(0., 1. - abs(edge) / spill()), 3.);
  // Small plots crowd, and their light would add up to white.
  float room = mix(.25, 1., smoothstep(3., 30., min(halves.x, halves.y) * focalLength / focus));
  float light = mix(line * .85 * room + glow * .2 * room * room + within(edge, 0.) * .055, line * .3 * room + within(edge, 0.) * .2, inTree);
  float shown = mix(1. - smoothstep(0., .55, morph), smoothstep(.6, 1., morph), inTree);
  // It dims what lies under it, or a lit street would wash it out.
  gl_FragColor = vec4(MINT * light, max(line, glow * .8) * room) * shown;
}

#endif
