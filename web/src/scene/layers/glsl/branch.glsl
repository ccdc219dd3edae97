// The tree's branches, as ribbons that keep their width on screen.
varying float side; // pixels from the middle
varying vec4 colour; // and how far it has grown
flat varying vec2 body; // half its width in pixels, and its halo

#ifdef VERTEX

attribute vec4 ends; // the angle and radius where it starts, then where it ends
attribute vec2 kind; // its girth, and the level of the deepest touch that it leads to
uniform float innerRadius;
uniform float thicket; // the lit branches for each pixel round the ring

// It turns while inside the ring, and runs straight out through the rows.
vec3 along(float t) {
  float bend = min(ends.w, innerRadius - .3), straight = ends.w > bend ? .1 : 0., turning = min(1., t / (1. - straight));
  float radius = mix(ends.y, bend, turning) + (ends.w - bend) * max(0., t - .9) * 10.;
  float angle = mix(ends.x, ends.z, smoothstep(0., 1., turning));
  return vec3(sin(angle), 0., -cos(angle)) * radius;
}

void main() {
  float t = position.x + .5, girth = kind.x, level = kind.y;
  if (ends.w == 0.) {
    gl_Position = NOWHERE;
    return;
  }
  vec3 here = along(t);
  float reach = length(here) / innerRadius;
  // Branches grow from the trunk as the view changes.
  float grown = smoothstep(0., .35, morph * morph * 1.7 - min(reach, 1.3));
  bool lit = level > 0.;
  // In a thicket, thin branches grow fainter, so that light gathers only where many run together.
  float room = mix(1. / (1. + 3.5 * thicket), 1., min(1., girth * 4.));
  body = lit ? vec2((.26 + .09 * level + 1.6 * girth) * (1.1 - .2 * t), room) : vec2(.4 + 1.5 * girth, 0.);
  colour = vec4(lit ? tintOf(uint(level)) * (.4 + .19 * level) : vec3(.125, .16, .28) * ambience * (.8 + .6 * girth), grown * (lit ? room : .85));
  side = position.y * 2. * (body.x + 1. + 6. * body.y);
  gl_Position = beside(here, here + along(min(1., t + .01)) - along(max(0., t - .01)), side);
}

#else

// It covers and does not add: where many branches share a way, they would burn white.
void main() {
  float halo = body.y * .17 * pow(max(0., 1. - abs(side) / (body.x + 7.)), 2.5);
  gl_FragColor = vec4(colour.rgb, 1.) * colour.a * max(within(abs(side), body.x), halo);
}

#endif
