// The land and, on it, a block for each folder, with lamps along its kerb.
varying vec2 inside; // from the block's middle
varying vec4 clip;
flat varying vec3 block; // half its width and depth, and its tier

const float LAND = 0., DISTRICT = 1., ISLET = -1.;

// How far into the street the lamps of a block shine.
float spill() { return max(.34, 7. * focus / focalLength); }

#ifdef VERTEX

attribute vec4 rect;
attribute float tier; // the folder's depth
uniform vec2 isletShift; // from its place in the terrain to that in the tree

void main() {
  block = vec3(rect.zw / 2., tier);
  inside = position.xy * vec2(1., -1.) * (rect.zw + 2. * spill());
  vec2 at = rect.xy + rect.zw / 2. + inside + (tier == ISLET ? isletShift * morph : vec2(0));
  gl_Position = clip = toClip(vec3(at.x, 0., at.y));
}

#else

// The light of lamps that stand along the outline of a rectangle, about `spacing` apart.
float streetlamps(vec2 halves, float spacing, float pixel) {
  vec2 stride = 2. * halves / max(vec2(1), floor(2. * halves / spacing + .5));
  vec2 fromCorner = abs(inside) - halves;
  vec2 along = mix((fract(fromCorner / stride + .5) - .5) * stride, fromCorner, step(0., fromCorner));
  float away = min(length(vec2(along.x, fromCorner.y)), length(vec2(fromCorner.x, along.y)));
  float bulb = max(.028, pixel * .75);
  return exp(-away * away / (bulb * bulb)) + .13 * exp(-away * away / (bulb * bulb * 14.));
}

void main() {
  float tier = block.z, pixel = clip.w / focalLength;
  bool shore = tier <= LAND;
  float rounding = min(shore ? .3 : .09, min(block.x, block.y));
  vec2 past = abs(inside) - block.xy + rounding;
  float edge = length(max(past, 0.)) + min(max(past.x, past.y), 0.) - rounding;
  float cover = within(edge, 0.), kerb = within(abs(edge), fwidth(edge) * .5 * pixelRatio);
  vec3 lamp = lampAt(clip);

  vec3 colour = shore ? vec3(.036, .048, .096) + lamp * .36 : vec3(.040, .052, .094) + vec3(.004, .005, .009) * min(tier, 4.) + lamp * .27;
  colour = mix(colour, MIST, mistAt(clip.w)) + dither();

  // The larger the block on screen, the better its streets are lit. That is what shows the hierarchy.
  float across = sqrt(block.x * block.y) * 2. / pixel;
  float prominence = shore ? .8 : mix(.1, .8, smoothstep(10., 220., across)) + (tier == DISTRICT ? .15 : 0.);
  prominence *= smoothstep(4., 18., across) * (1. - mistAt(clip.w));
  // Lamps thin out with distance, so that they never run together.
  float spacing = .56 * exp2(max(0., ceil(log2(focus / focalLength * 16.))));
  float bulbs = streetlamps(block.xy + (shore ? -.14 : .03), spacing, pixel);
  float street = shore ? 0. : pow(max(0., 1. - edge / spill()), 2.) * (1. - cover);
  vec3 light = kerb * (vec3(.030, .040, .075) + lamp * .4);
  light += prominence * (bulbs * (STREETLIGHT * ambience * .93 + lamp * 2.) + street * (STREETLIGHT * vec3(.1, .115, .15) + lamp * .4));

  // Light covers in part, or the streets of nested blocks would add up to white.
  float glare = min(1., .8 * max(light.r, light.b));
  gl_FragColor = vec4(colour * cover + light, max(cover, glare)) * (tier == ISLET ? 1. : 1. - smoothstep(0., .55, morph));
}

#endif
