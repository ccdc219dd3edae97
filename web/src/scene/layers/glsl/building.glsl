// Buildings, and with MIRRORED or GHOST defined, their reflections or their wireframes.
varying vec3 local; // x and z from -.5 to .5, y from 0 to 1
varying vec4 footClip;
varying vec2 above; // the height in floors, and the depth from the camera
flat varying vec4 facing; // the normal, and the part
flat varying vec4 traits; // seed, glow, flare, alarm
flat varying vec3 extent;
flat varying uvec4 floorBits;
flat varying uvec2 status; // flags, floor count

const float BODY = 0., CROWN = 1., SPIRE = 2.;

#ifdef VERTEX

attribute float part;

void main() {
  Site it = site();
  bool ghost = (look.x & GHOST_BIT) != 0u;
#ifdef GHOST
  bool hidden = !ghost;
  it.size.y = max(it.size.y, .45 * mix(1., TREE_TOWER_HEIGHT, morph));
#elif defined(MIRRORED)
  bool hidden = ghost || (it.level == 0u && !it.made);
#else
  // The outline tells the touch: a flat roof is seen, a crown is read, and a spire is edited.
  bool hidden = ghost || (part > BODY && float(it.level) <= part);
#endif
  if (hidden) {
    gl_Position = NOWHERE;
    return;
  }

  float unit = swell * it.lit, crown = (.09 + .07 * fract(shape.w * 7.)) * unit;
  vec3 size = it.size, base = it.foot;
  if (part == CROWN) {
    size = vec3(size.x * .62, crown, size.z * .62);
    base.y = it.size.y;
  } else if (part == SPIRE) {
    size = vec3(max(.1, 2.8 * focus / focalLength / swell)) * unit;
    size.y = (.38 + .2 * fract(shape.w * 13.)) * unit;
    base.y = it.size.y + crown;
  }
  vec3 world = base + position * size;

  local = position;
  facing = vec4(normal, part);
  traits = vec4(shape.w, it.glow, pulse(motion.z), pulse(motion.w));
  extent = size / mix(1., swell, it.lit);
  floorBits = floors;
  status = look.xy;
  footClip = toClip(vec3(world.x, 0., world.z) + vec3(normal.x, 0., normal.z) * .4);
  above.x = world.y / (FLOOR_HEIGHT * swell);
#ifdef MIRRORED
  world.y = -world.y;
#endif
  gl_Position = toClip(world);
  above.y = gl_Position.w;
}

#else

// A box filter over a row of openings, so that windows melt into bands with distance and never shimmer.
float panes(float x, float open, float blur) {
  float width = fwidth(x) + blur + 1e-4, from = x - width / 2. - (1. - open) / 2., to = from + width;
  return (floor(to) * open + min(fract(to), open) - floor(from) * open - min(fract(from), open)) / width;
}

uint bitsOf(float storey) {
  uint index = uint(clamp(storey, 0., 31.));
  return storey < 0. ? 0u : (floorBits[index >> 3] >> ((index & 7u) * 4u)) & 15u;
}

bool isMade() { return (status.x & MADE_BIT) != 0u; }

vec3 lightOf(uint bits) {
  if (isMade()) return VIOLET;
  uint level = bits & LEVEL_BITS;
  float strength = level == 3u ? 1.2 : level == 2u ? 1. : level == 1u ? .74 : 0.;
  return (level == 2u ? MOON * vec3(.9, .98, 1.06) : tintOf(level)) * strength * ((bits & GUESS_BIT) != 0u ? .42 : 1.);
}

// The moon stands to the left of the first camera.
float moonlight() { return .68 + .32 * dot(facing.xz, vec2(-.45, .9)) - .08 * abs(facing.x); }

vec3 lowWall(float across) {
  float band = panes(across * 4., .62, 0.) * panes(above.x * swell * 1.35, .42, 0.) * step(.06, (1. - local.y) * extent.y);
  return (vec3(.066, .085, .152) * mix(1.15 - .3 * local.y, .5 + .9 * local.y, min(1., extent.y * .6)) + band * vec3(.030, .044, .085) * (1. + min(1., extent.y))) * moonlight() * 1.1;
}

vec3 lowRoof(float inset) {
  float seed = traits.x;
  vec3 colour = vec3(.112, .142, .240) * (.82 + .36 * fract(seed * 11.)) * (1. + .3 * max(0., extent.y - .45));
  vec2 hut = abs(local.xz - (fract(seed * vec2(17., 29.)) - .5) * .36) * extent.xz - vec2(.07, .05) - .05 * seed;
  vec2 shade = abs(local.xz - (fract(seed * vec2(17., 29.)) - .5) * .36 - vec2(.05, -.04)) * extent.xz - vec2(.07, .05) - .05 * seed;
  colour *= 1. - .28 * within(max(shade.x, shade.y), 0.);
  colour = mix(colour, vec3(.150, .188, .305), within(max(hut.x, hut.y), 0.));
  return colour * (1. + .55 * within(inset, .035) - .14 * within(inset, .075));
}

vec3 towerWall(float across, vec3 tint, float blur) {
  float seed = traits.x, glow = traits.y;
  float columns = 3. + floor(fract(seed * 5.) * 2.99);
  float x = (across - .07) / .86 * columns, y = (1. - local.y) * float(status.y), storey = floor(y);
  float inFacade = within(abs(across - .5), .43);
  float window = panes(x, seed > .7 ? .9 : .66, blur * .6) * panes(y, .56, blur) * inFacade;

  uint bits = bitsOf(storey);
  float luck = hash(vec2(floor(x) + facing.x * 11. + facing.z * 23., storey) + seed * 91.);
  float life = .6 + .55 * luck;
  // A floor of which little was touched has only some of its lights on.
  bool sparse = (bits & SPARSE_BIT) != 0u;
  if (sparse && luck < .68 && floor(x) != floor(hash(vec2(storey, seed * 57. + facing.x)) * columns)) life = .1;
  else if (sparse) life = .8 + .35 * luck;
  life = mix(life, sparse ? .55 : .88, smoothstep(.4, 1., fwidth(x)));
  vec3 light = lightOf(bits) * life * (.82 + .24 * glow + .7 * traits.z);
  light += max(0., light.r - .85) * vec3(0., .5, .55) * step(light.b, light.r);

  float towards = fract(y) - .5;
  vec3 spill = mix(lightOf(bits), lightOf(bitsOf(storey + sign(towards))), abs(towards));
  vec3 wall = vec3(.052, .072, .140) * (.75 + .7 * local.y) + spill * (sparse ? .07 : .14);
  vec3 glass = vec3(.085, .128, .255) * (.5 + .55 * local.y + .45 * luck * luck);
  vec3 colour = mix(wall, max(glass, light), window) * mix(moonlight(), 1., .5);

  // Its corners and a floodlight under the roof carry the deepest touch, whatever the floors show.
  float corner = within(.5 - abs(across - .5), .03);
  float flood = exp(-y * .55);
  return colour + tint * glow * (corner * (.2 + .55 * exp(-y * .14)) + .015 + .2 * flood + .9 * within(y, .16));
}

vec3 towerRoof(float inset, vec3 tint) {
  float glow = traits.y;
  float nearCrown = (status.x & LEVEL_BITS) > 1u ? smoothstep(.03, .16, inset) : 0.;
  vec3 deck = vec3(.06, .075, .12) + tint * glow * (.16 + .26 * nearCrown);
  return mix(deck, tint * (.36 + .85 * glow), within(inset, .04));
}

vec3 surface(float across, float inset, vec3 tint, float blur) {
  bool top = facing.y > .9;
#ifdef TOWER
  float glow = traits.y;
  if (facing.w == SPIRE) return mix(tint, vec3(1., .95, .82), local.y) * (.4 + .75 * glow) * mix(moonlight(), 1., .5);
  if (facing.w == CROWN) {
    if (top) return mix(tint * (.12 + .42 * glow), mix(tint, vec3(1), .25) * (.4 + .8 * glow), within(inset, .03));
    return mix(tint, vec3(1), .2) * (.3 + .8 * glow) * (.55 + .45 * panes(across * 4., .7, 0.)) * mix(moonlight(), 1., .5);
  }
  if (status.y > 0u) return top ? towerRoof(inset, tint) : towerWall(across, tint, blur);
#endif
  return (top ? lowRoof(inset) : lowWall(across)) * ambience;
}

void main() {
  uint level = status.x & LEVEL_BITS;
  bool shines = level > 0u || isMade();
  vec3 tint = isMade() ? VIOLET : tintOf(level);
  float across = (abs(facing.x) > .5 ? local.z : local.x) + .5;
  vec2 gap = (.5 - abs(local.xz)) * extent.xz;
  float inset = min(gap.x, gap.y);

#ifdef GHOST
  vec2 face = facing.y > .9 ? .5 - abs(local.xz) : .5 - abs(vec2(across, local.y) - .5);
  vec2 pixels = face / fwidth(face) / pixelRatio;
  float wire = 1. - smoothstep(.3, 1.1, min(pixels.x, pixels.y));
  float y = (1. - local.y) * float(status.y);
  vec3 floorLines = facing.y > .9 ? vec3(0) : lightOf(bitsOf(floor(y))) * panes(y, .16, 0.) * .2;
  vec3 ink = mix(level == 0u ? vec3(.30, .37, .56) : tint * (.5 + .6 * traits.y), ALARM, traits.w);
  gl_FragColor = vec4((ink * (wire * .8 + .03) + floorLines) * (gl_FrontFacing ? 1. : .45), 0.);
#elif defined(MIRRORED)
  float ripple = noise(vec2(gl_FragCoord.x * .05, gl_FragCoord.y * .55) / pixelRatio);
  vec3 colour = surface(across + (ripple - .5) * .22, inset, tint, .7 + above.x * .1);
  float edges = smoothstep(0., .22, .5 - abs(across - .5) + (ripple - .5) * .1);
  gl_FragColor = vec4(max(colour - .05, 0.) * .62 * exp(-above.x * .1) * smoothstep(.95, .3, local.y) * (.55 + .6 * ripple) * edges * step(facing.y, .9), 0.);
#else
  vec3 colour = surface(across, inset, tint, 0.);
#ifdef TOWER
  // A tower too small for windows is all of its own colour.
  float pixels = extent.x * swell * focalLength / above.y;
  vec3 plain = tint * (.15 + .85 * traits.y) * (.45 + .6 * local.y) * (facing.y > .9 ? 1.15 : moonlight());
  if (shines && facing.w == BODY) colour = mix(colour, plain, .85 * smoothstep(11., 3., pixels));
#endif
  colour += lampAt(footClip) * (facing.y > .9 ? .17 : .42) * exp(-above.x * .22);
  colour += tint * traits.z * .22 * float(shines);
  colour = mix(colour, ALARM * (.55 + .6 * colour.g + .3 * facing.y), traits.w * .9);
  gl_FragColor = vec4(mix(colour, MIST, mistAt(above.y) * (shines ? .45 : 1.)), 1.);
#endif
}

#endif
