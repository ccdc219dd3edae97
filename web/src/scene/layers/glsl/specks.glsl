// Dark buildings that are too far away to be worth any triangles.
flat varying vec4 colour;

#ifdef VERTEX

attribute vec4 shape;
attribute vec2 leaf; // x and z in the tree; `position` has those in the terrain
uniform float boxDepth; // nearer ones are drawn as boxes

void main() {
  vec2 at = mix(position.xy, leaf, morph);
  vec4 clip = toClip(vec3(at.x, 0., at.y));
  float pixels = shape.x * mix(1., TREE_LOW_WIDTH, morph) * focalLength / clip.w * pixelRatio;
  gl_PointSize = max(3., pixels * 1.7);
  gl_Position = clip.w < boxDepth ? NOWHERE : clip;
  vec3 roof = vec3(.125, .157, .26) * (.6 + .9 * shape.w * shape.w + .3 * morph) * ambience + texture2D(lamps, clip.xy / clip.w * .5 + .5).rgb * .3;
  float cover = min(1., mix(2.9, 9., morph) * pixels * pixels / (gl_PointSize * gl_PointSize));
  colour = vec4(mix(roof, MIST, mistAt(clip.w)), 1.) * cover;
}

#else

void main() { gl_FragColor = colour * (1. - smoothstep(.18, .5, length(gl_PointCoord - .5))); }

#endif
