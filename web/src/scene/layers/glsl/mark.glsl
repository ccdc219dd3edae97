// Signs that face the camera: an agent's light, or with FAILURE defined, the cross on a file that a step failed on.
varying vec2 pixel; // from the middle
flat varying vec4 badge; // a colour, and the radius in pixels
flat varying vec2 manner; // the kind, and how fresh its alarm is

const float LIGHT = 0., CROSS = 1.;

#ifdef VERTEX

#ifndef FAILURE
attribute vec4 point; // where, and the radius in pixels
attribute vec4 tint; // a colour, and the kind
attribute float alarmed; // when
#endif

void main() {
#ifdef FAILURE
  if ((look.x & FAILED_BIT) == 0u) {
    gl_Position = NOWHERE;
    return;
  }
  Site it = site();
  vec4 clip = toClip(it.foot + vec3(0., it.size.y, 0.));
  float width = it.size.x * focalLength / clip.w;
  clip = nudged(clip, vec2(it.level == 0u ? 0. : width * .56, 2.));
  badge = vec4(ALARM, clamp(width * .24, min(3.6, width * .42), 6.5));
  manner = vec2(CROSS, pulse(motion.w));
#else
  vec4 clip = toClip(point.xyz);
  badge = vec4(tint.rgb, point.w);
  manner = vec2(tint.a, pulse(alarmed));
#endif
  pixel = position.xy * 2. * (manner.y > 0. ? 64. : badge.a * (manner.x == LIGHT ? 11. : 2.2));
  gl_Position = nudged(clip, pixel);
  // A cross hides behind other towers, or it would seem to be theirs. A light and a flash show through all.
  vec4 nearer = projectionMatrix * vec4(0., 0., .6 * swell - clip.w, 1.);
  gl_Position.z = (manner.x == LIGHT || manner.y > 0. ? -.99 : nearer.z / nearer.w) * clip.w;
}

#else

void main() {
  float radius = badge.a, away = length(pixel), alarm = manner.y;
  vec2 apart = abs(pixel);
  vec3 ring = ALARM * alarm * (within(abs(away - 60. * (1. - alarm)), 1.2) + .7 * pow(max(0., 1. - away / 60.), 2.));
  float disc = within(away, radius), stroke = within(max(abs(apart.x - apart.y) * .707 - radius * .13, away - radius * .62), 0.);
#ifndef FAILURE
  // A failure that names no file is a bare cross on the ground.
  if (manner.x == CROSS) {
    float bars = within(max(abs(apart.x - apart.y) * .707 - radius * .22, away - radius * 1.15), 0.);
    float shade = pow(max(0., 1. - away / (radius * 2.2)), .8);
    gl_FragColor = vec4(ALARM * max(bars, .22 * shade), max(bars, .8 * shade));
    return;
  }
#endif
  if (manner.x == CROSS) {
    vec3 halo = ALARM * .4 * pow(max(0., 1. - away / (radius * 2.2)), 2.);
    gl_FragColor = vec4(mix(halo + ring, mix(ALARM * .92, vec3(1), stroke), disc), disc);
    return;
  }
  float near = max(0., 1. - away / (radius * 11.));
  float glint = near * near * near * (exp(-apart.y * 1.1) + .5 * near * exp(-apart.x * 1.3));
  vec3 glow = badge.rgb * (.3 * near * near * near + .8 * exp(-away / radius) * near + .8 * glint);
  // A halo and a shade behind it set the light off from the windows round it.
  float halo = within(abs(away - radius * 2.3), .6), shade = .6 * smoothstep(radius * 4., radius * 1.5, away);
  vec3 colour = mix(glow + ring + badge.rgb * halo * .7, mix(badge.rgb, vec3(1), .6), disc);
  gl_FragColor = vec4(colour, max(disc, max(shade, glow.g * .6)));
}

#endif
