// Where a building stands and how large it is. `Space.boxAs` is its twin.
#ifdef VERTEX

attribute vec4 place; // x and z in the terrain, then in the tree
attribute vec4 shape; // width, depth, unvisited height, seed

#ifdef TOWER
attribute vec4 aside; // like `place`: how far it steps to make room
attribute uvec4 floors; // four bits each, from the top
attribute uvec3 look; // flags, floor count, visits
attribute vec4 motion; // the height that it leaves and when, its last visit, its last failure
#else
const vec4 aside = vec4(0);
const uvec4 floors = uvec4(0);
const uvec3 look = uvec3(0);
const vec4 motion = vec4(0., -1e6, -1e6, -1e6);
#endif

struct Site {
  vec3 foot;
  vec3 size;
  uint level;
  bool made; // by the user, from an answer
  float lit; // from 0 to 1 as it rises
  float glow; // grows with depth and visits, and is less for a guess
};

Site site() {
  float left = 1. - clamp((now - motion.y) / RISE_SECONDS, 0., 1.);
  float rise = mix(float(look.y) * FLOOR_HEIGHT, motion.x, left * left * left);
  float lit = min(1., rise / (3. * FLOOR_HEIGHT));
  vec2 at = mix(place.xy, place.zw, morph) + mix(aside.xy, aside.zw, morph) * lit;
  vec2 girth = shape.xy * mix(mix(1., TREE_LOW_WIDTH, morph), swell, lit);
  float height = max(shape.z * mix(1., TREE_LOW_HEIGHT, morph), rise * swell * mix(1., TREE_TOWER_HEIGHT, morph));
  uint level = look.x & LEVEL_BITS;
  bool made = (look.x & MADE_BIT) != 0u;
  float glow = (level == 3u || made ? .8 : level == 2u ? .6 : level == 1u ? .34 : 0.) * lit;
  glow *= 1. + .15 * min(4., log2(max(1., float(look.z))));
  if ((look.x & GUESS_BIT) != 0u) glow *= .45;
  if ((look.x & GHOST_BIT) != 0u) glow *= .45;
  return Site(vec3(at.x, 0., at.y), vec3(girth.x, height, girth.y), level, made, lit, glow);
}

#endif
