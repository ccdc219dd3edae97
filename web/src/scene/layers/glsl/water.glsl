// The bay that the city stands in. It fills the screen.
varying vec2 screen;
varying vec3 sight;

#ifdef VERTEX

uniform mat4 clipToWorld;

void main() {
  screen = position.xy * 2.;
  vec4 far = clipToWorld * vec4(screen, 0., 1.);
  sight = far.xyz / far.w - cameraPosition;
  gl_Position = vec4(screen, 0., 1.);
}

#else

uniform vec3 city; // its middle and its radius

void main() {
  vec2 at = cameraPosition.xz - sight.xz * cameraPosition.y / min(sight.y, -1e-4);
  float away = length(at - city.xy) / city.z;
  vec2 pixel = screen * viewport / 2.;
  float ripple = noise(vec2(pixel.x * .022, pixel.y * .36) * (1. + .35 * screen.y));
  vec3 colour = NIGHT + vec3(.022, .036, .082) * exp(-away * away * .42) * (.82 + .36 * ripple * (1. - morph));
  colour += vec3(.020, .024, .058) * smoothstep(-.4, 1.2, screen.y);
  colour *= 1. - .24 * dot(screen, screen) / 2.;
  colour += lampAt(vec4(screen, 0., 1.)) * mix(.14 + .26 * ripple, .42, morph);
  gl_FragColor = vec4(colour + dither(), 1.);
}

#endif
