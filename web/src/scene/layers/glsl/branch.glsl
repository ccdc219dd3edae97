// The tree's branches, as ribbons that keep their width on screen.
varying float side; // pixels from the middle
varying vec3 colour;
flat varying vec2 body; // half its width in pixels, and its halo

#ifdef VERTEX

attribute vec4 ends; // the angle and radius where it starts, then where it ends
attribute float girth;
attribute float level;
uniform float innerRadius;

// It turns while inside the ring, and runs straight out through the rows.
vec3 along(float t) {
  float bend = min(ends.w, innerRadius - .3), turning = min(1., t / .9);
  float radius = mix(ends.y, bend, turning) + (ends.w - bend) * max(0., t - .9) * 10.;
  float angle = mix(ends.x, ends.z, smoothstep(0., 1., turning));
  return vec3(sin(angle), 0., -cos(angle)) * radius;
}

void main() {
  float t = position.x + .5;
  vec3 here = along(t);
  float reach = length(here) / innerRadius;
  // Branches grow from the trunk as the view changes.
  float grown = smoothstep(0., .35, morph * morph * 1.7 - min(reach, 1.3));
#ifdef LIT
  body = vec2((.36 + .1 * level + 1.5 * girth) * (1.1 - .2 * t), 1.);
  colour = tintOf(uint(level)) * (.22 + .2 * level) * grown;
  if (level == 0.) {
    gl_Position = NOWHERE;
    return;
  }
#else
  body = vec2(.4 + 1.3 * girth, 0.);
  colour = vec3(.125, .16, .28) * (.75 + girth) * grown;
#endif
  side = position.y * 2. * (body.x + 1. + 6. * body.y);
  vec3 back = along(max(0., t - .01));
  gl_Position = beside(here, here + along(min(1., t + .01)) - back, side);
}

#else

void main() {
  float core = within(abs(side), body.x);
  float halo = body.y * .2 * pow(max(0., 1. - abs(side) / (body.x + 7.)), 2.5);
  gl_FragColor = vec4(colour * (core + halo), 1.);
}

#endif
