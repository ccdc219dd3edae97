uniform sampler2D lamps; // the light that towers cast on the ground, as the camera sees it
uniform vec2 viewport; // in CSS pixels, like every size on screen
uniform float pixelRatio;
uniform float focalLength; // the pixels that one unit takes at a distance of one
uniform float focus; // the distance to what the camera looks at
uniform float morph; // from 0 in the terrain to 1 in the tree
uniform float swell; // how much towers are enlarged
uniform float now;
uniform float ambience; // the brightness of all that is dark

const vec3 MIST = vec3(.052, .068, .125);
const vec3 STREETLIGHT = vec3(.62, .70, .95);

vec3 tintOf(uint level) { return level == 3u ? AMBER : level == 2u ? MOON : MOSS; }

float hash(vec2 seed) {
  vec3 p = fract(seed.xyx * .1031);
  p += dot(p, p.yzx + 33.33);
  return fract((p.x + p.y) * p.z);
}

float noise(vec2 p) {
  vec2 cell = floor(p), t = smoothstep(0., 1., fract(p));
  return mix(mix(hash(cell), hash(cell + vec2(1, 0)), t.x), mix(hash(cell + vec2(0, 1)), hash(cell + 1.), t.x), t.y);
}

// From 1 at the moment given to 0.
float pulse(float since) {
  float left = 1. - clamp((now - since) / PULSE_SECONDS, 0., 1.);
  return left * left;
}

// How much of a thing at this depth is lost in the mist.
float mistAt(float depth) { return .7 * smoothstep(.95, 1.5, depth / focus); }

#ifdef VERTEX

const vec4 NOWHERE = vec4(2., 2., 2., 1.);

vec4 toClip(vec3 world) { return projectionMatrix * viewMatrix * vec4(world, 1.); }

vec4 nudged(vec4 clip, vec2 pixels) { return vec4(clip.xy + pixels * 2. / viewport * clip.w, clip.zw); }

// One edge of a ribbon that runs from `here` towards `ahead`, so many pixels to its left.
vec4 beside(vec3 here, vec3 ahead, float pixels) {
  vec4 clip = toClip(here), next = toClip(ahead);
  vec2 heading = normalize((next.xy / next.w - clip.xy / clip.w) * viewport + 1e-7);
  return nudged(clip, vec2(-heading.y, heading.x) * pixels);
}

#else

vec3 lampAt(vec4 clip) { return texture2D(lamps, clip.xy / clip.w * .5 + .5).rgb; }

// Dark gradients show bands without it.
float dither() { return (hash(gl_FragCoord.xy) - .5) / 170.; }

// How much of this pixel is within `reach` of an edge that is `away`.
float within(float away, float reach) { return clamp((reach - away) / max(fwidth(away), 1e-5) + .5, 0., 1.); }

#endif
