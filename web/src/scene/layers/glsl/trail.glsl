// The arcs that an agent flew, as ribbons that keep their width on screen. `pointOnArc` is the twin of `along`.
varying vec3 ribbon; // pixels from the middle, half the width, strength
flat varying vec3 colour;

#ifdef VERTEX

attribute vec4 from; // a point, and the strength there
attribute vec4 to;
attribute vec4 tint; // a colour, and how much of the arc is flown
uniform float lift;

vec3 along(float t) { return mix(from.xyz, to.xyz, t) + vec3(0., 4. * t * (1. - t) * lift * distance(from.xyz, to.xyz), 0.); }

void main() {
  float share = position.x + .5, t = share * tint.a, strength = mix(from.w, to.w, share);
  ribbon = vec3(0., .28 + .85 * strength * strength, strength);
  ribbon.x = position.y * 2. * (ribbon.y + 7.);
  colour = tint.rgb;
  gl_Position = beside(along(t), along(t + .01), ribbon.x);
}

#else

void main() {
  float away = abs(ribbon.x), strength = ribbon.z;
  float core = within(away, ribbon.y), halo = .3 * strength * pow(max(0., 1. - away / (ribbon.y + 7.)), 3.);
  gl_FragColor = vec4(colour * strength * (core + halo), core * strength * .6);
}

#endif
