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

uniform vec4 city; // its middle, and half its width and depth
uniform vec2 ring; // the inner and outer radius of the land that the tree's leaves stand on

// The city's own glow on the water, and its quay mirrored in the ripples.
vec3 bay(vec2 at, float ripple, vec3 lamp) {
  float size = length(city.zw), unit = max(1., focus / focalLength * 22.);
  float offshore = length(max(abs(at - city.xy) - city.zw, 0.));
  vec3 colour = vec3(.020, .036, .088) * exp(-offshore / size * 1.5) * (.72 + .56 * ripple);
  colour += vec3(.05, .07, .14) * exp(-offshore / unit * 1.6) * ripple * ripple * 1.6;
  return colour + lamp * (.1 + .5 * ripple * ripple);
}

// A ring of land round a still lagoon, which is ruled like a dial.
vec3 atoll(vec2 at, vec3 lamp) {
  float radius = length(at), pixel = fwidth(radius) * pixelRatio;
  float offshore = abs(radius - (ring.x + ring.y) / 2.) - (ring.y - ring.x) / 2.;
  float rule = within(abs(fract(radius / ring.x * 4. + .5) - .5) * ring.x / 4., pixel * .5) * step(radius, ring.x * .9);
  float kerb = within(abs(offshore), pixel * .5);
  vec3 colour = vec3(.020, .034, .085) * exp(-max(offshore, 0.) / ring.y * 3.) + rule * vec3(.016, .022, .044);
  colour += vec3(.05, .065, .13) * exp(-radius / ring.x * 7.);
  colour = mix(colour + lamp * .3, vec3(.026, .034, .056) + lamp * .5, within(offshore, 0.));
  return colour + kerb * (vec3(.06, .08, .15) + lamp * .7);
}

void main() {
  vec2 at = cameraPosition.xz - sight.xz * cameraPosition.y / min(sight.y, -1e-4);
  vec2 pixel = screen * viewport / 2. * (1. + .3 * screen.y);
  float ripple = noise(vec2(pixel.x * .035, pixel.y * .42));
  vec3 lamp = lampAt(vec4(screen, 0., 1.));
  vec3 colour = NIGHT + vec3(.024, .028, .070) * smoothstep(-.4, 1.2, screen.y);
  if (morph < 1.) colour += bay(at, ripple, lamp) * (1. - morph);
  if (morph > 0.) colour += atoll(at, lamp) * morph;
  gl_FragColor = vec4(colour * (1. - .13 * dot(screen, screen)) + dither(), 1.);
}

#endif
