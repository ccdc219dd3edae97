// A tower's light: the pool on the ground, or with HAZE defined, the air that it lights.
varying vec2 spot; // the distance from the source, as a share of the reach
flat varying vec4 light;

#ifdef VERTEX

uniform float crowding; // from 1 down, as more towers share the screen

void main() {
  Site it = site();
  float alarm = pulse(motion.w), flare = pulse(motion.z);
  float failed = it.level == 0u && (look.x & FAILED_BIT) != 0u ? .3 : 0.;
  float strength = it.glow * (1. + .7 * flare) + alarm + failed;
  if (strength == 0.) {
    gl_Position = NOWHERE;
    return;
  }
  vec3 tint = it.level == 3u ? AMBER * vec3(1., .86, .7) : it.level == 2u ? MOON * vec3(.72, .86, 1.) : MOSS;
  light = vec4(it.made ? VIOLET : it.level == 0u ? ALARM : mix(tint, ALARM, alarm), strength * crowding);
  spot = position.xy * 2.;
#ifdef HAZE
  vec4 foot = toClip(it.foot), roof = toClip(it.foot + vec3(0., it.size.y, 0.));
  float reach = (.7 + .65 * strength) * swell * focalLength / roof.w;
  gl_Position = nudged(mix(foot, roof, position.y + .5), spot * reach);
#else
  gl_Position = toClip(it.foot + vec3(spot.x, 0., -spot.y) * swell * (1.5 + 1.7 * strength) * sqrt(crowding));
#endif
}

#else

void main() {
  float near = max(0., 1. - length(spot));
#ifdef HAZE
  // It screens, so that many towers together never burn out to white.
  vec3 colour = light.rgb * light.a * near * near * (.3 + .12 * spot.y);
  gl_FragColor = vec4(colour + dither() * step(.002, colour.g), colour.g);
#else
  float cover = min(.95, light.a * near * near * (.35 + .75 * near));
  gl_FragColor = vec4(light.rgb * cover, cover * .8);
#endif
}

#endif
