import { expect, test } from 'vitest';
import { madeUpReplay } from '../../playback/made-up.ts';
import { eyeOf } from '../camera/framing.ts';
import { Shots } from '../camera/shots.ts';
import { planOf } from '../model/plan.ts';
import { Skyline } from '../model/skyline.ts';
import { Space } from '../model/space.ts';
import { FolderSigns } from './folder-signs.ts';

const INSETS = { top: 0, right: 0, bottom: 0, left: 0 };

function signsOf(paths, yaw = 0.3) {
  const plan = planOf(madeUpReplay(Object.fromEntries(paths.map((path) => [path, 10]))));
  const space = new Space(plan, new Skyline(plan));
  space.resize(1200, 900, INSETS);
  const pose = new Shots(space, 'terrain', INSETS).home({ yaw, pitch: 0.6 });
  space.camera.position.copy(eyeOf(pose));
  space.camera.lookAt(pose.target);
  space.look(pose.distance);
  return new FolderSigns(space).inSight();
}

const filled = (folder) => Array.from({ length: 16 }, (_, file) => `${folder}/${file}`);

test('a folder that fills its parent shares a sign with it, and namesakes are told apart', () => {
  const signs = signsOf(['src/main/java', 'a/lib', 'a/x', 'b/lib', 'b/y'].flatMap(filled));
  expect(signs.map(({ text }) => text).sort()).toEqual(['a', 'a / lib', 'b', 'b / lib', 'src / main / java', 'x', 'y']);
});

test('a sign stands along the near kerb, from whichever side the city is seen', () => {
  for (let yaw = 0; yaw < 6.3; yaw += 0.3) {
    const spots = signsOf(filled('src'), yaw)[0].placesFor({ width: 40, height: 12 });
    expect(spots[0].top).toBeGreaterThan(spots.at(-1).top);
    expect(Math.abs(spots[0].slope)).toBeLessThan(0.75);
  }
});
