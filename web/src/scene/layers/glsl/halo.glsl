// A sign that lies level with a roof: a ring on a file that is UNVISITED, or a neon frame round a STRAY.
varying vec2 across; // from -1 to 1

#ifdef VERTEX

attribute vec4 roof; // its middle, and its width

void main() {
#ifdef STRAY
  float side = max(roof.w * 2., 14. * focus / focalLength);
#else
  float side = roof.w;
#endif
  across = position.xy * 2.;
  gl_Position = toClip(roof.xyz + vec3(position.x * side, .02 * swell, position.y * side));
}

#else

void main() {
#ifdef STRAY
  float off = abs(length(max(abs(across) - .55, 0.)) - .17); // from a square with round corners
  float tube = within(off, max(.028, fwidth(across.y) * .7));
  float glow = pow(max(0., 1. - off / .26), 3.) * .4;
  gl_FragColor = vec4(ROSE * max(tube, glow), max(tube, glow * .5));
#else
  float away = length(across);
  float ring = within(abs(away - .6), max(.09, fwidth(away) * .5));
  gl_FragColor = vec4(MINT * .9, .9) * ring;
#endif
}

#endif
