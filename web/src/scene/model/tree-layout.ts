import type { Dirs, Files } from '../../playback/replay.ts';

/** Angles start at the far side and run clockwise, as seen from above. */
export interface Polar {
  angle: number;
  radius: number;
}

export interface TreeNode extends Polar {
  /** The files in the folder and below it. */
  weight: number;
  /** The angle that those files take up. */
  span: number;
}

/** A radial tree. Folders fork from the centre, and their files stand in rows on the ring round them. */
export interface TreeLayout {
  /** By folder id. */
  nodes: TreeNode[];
  /** By file id. */
  leaves: Polar[];
  innerRadius: number;
  outerRadius: number;
}

const LEAST_RADIUS = 4;
/** Rows grow with the root of the number of files, which keeps the ring about a fifth as wide as its radius. */
const ROWS_PER_ROOT = 0.2;
/** A folder with more than this share of all files is part of the trunk, or its branches would have to circle that. */
const TRUNK_SHARE = 0.7;
/** A grafted leaf tries these seats, counted from the one nearest to its folder, before it tries the next row. */
const SEATS_TRIED = [0, 1, -1, 2, -2, 3, -3, 4, -4];

export const toGround = ({ angle, radius }: Polar) => ({ x: radius * Math.sin(angle), z: -radius * Math.cos(angle) });

interface Folder {
  id: number;
  folders: Folder[];
  files: number[];
  weight: number;
  depth: number;
  /** The longest way down to a folder with no folders. */
  height: number;
  firstColumn: number;
  lastColumn: number;
}

export function layOutTree(dirs: Dirs, files: Files): TreeLayout {
  const folders = folderTree(dirs, files);
  const rows = Math.max(1, Math.round(Math.sqrt(files.count) * ROWS_PER_ROOT));
  const seats: { column: number; row: number }[] = new Array(files.count);
  let [column, row] = [0, 0];
  const leaveGap = (gap: number) => {
    if (row > 0) column++;
    [column, row] = [column + gap, 0];
  };
  const seat = (folder: Folder) => {
    folder.firstColumn = column;
    for (const file of folder.files) {
      seats[file] = { column, row };
      folder.lastColumn = column;
      if (++row === rows) leaveGap(0);
    }
    if (folder.files.length >= rows) leaveGap(0.4);
    for (const child of folder.folders) {
      seat(child);
      folder.lastColumn = child.lastColumn;
    }
    // Small folders share a column, or a large tree would be mostly gaps.
    if (folder.weight * 2 >= rows && folder.depth > 0) leaveGap(Math.sqrt(folder.weight / files.count) * rows * 0.9);
  };
  if (folders[0]) seat(folders[0]);
  leaveGap(0.5);

  const innerRadius = Math.max(LEAST_RADIUS, column / (2 * Math.PI));
  const perColumn = (2 * Math.PI) / column;
  return {
    innerRadius,
    outerRadius: innerRadius + rows,
    leaves: seats.map((own) => ({
      angle: (own.column + (own.row % 2) / 2) * perColumn,
      radius: innerRadius + own.row,
    })),
    nodes: folders.map(({ firstColumn, lastColumn, depth, height, weight }) => ({
      angle: ((firstColumn + lastColumn) / 2) * perColumn,
      radius: weight > files.count * TRUNK_SHARE ? 0 : innerRadius * (depth / (depth + height + 0.7)) ** 0.85,
      span: (lastColumn - firstColumn + 1) * perColumn,
      weight,
    })),
  };
}

/** Adds the folders and files that the layout lacks, and moves no other. New leaves stand just outside the ring. */
export function graft(tree: TreeLayout, dirs: Dirs, files: Files): TreeLayout {
  const nodes = tree.nodes.map((node) => ({ ...node }));
  for (const parent of dirs.parent.subarray(nodes.length)) {
    const { angle = 0, radius = 0 } = nodes[parent] ?? {};
    nodes.push({ angle, radius: (radius + tree.innerRadius) / 2, weight: 0, span: 0 });
  }
  const leaves = [...tree.leaves];
  const taken = new Set(leaves.filter(({ radius }) => radius >= tree.outerRadius).map(seatName));
  for (const folder of files.dir.subarray(leaves.length)) {
    const leaf = freeSeat(nodes[folder]?.angle ?? 0, tree.outerRadius, taken);
    taken.add(seatName(leaf));
    leaves.push(leaf);
    for (let dir = folder, node = nodes[dir]; node; dir = dirs.parent[dir] ?? -1, node = nodes[dir]) node.weight++;
  }
  return { ...tree, nodes, leaves };
}

const seatName = ({ angle, radius }: Polar) => `${angle} ${radius}`;

/** Seats are a lot apart, on rows from `least` outwards. */
function freeSeat(near: number, least: number, taken: ReadonlySet<string>): Polar {
  for (let row = 0; ; row++) {
    const radius = least + row;
    const seats = Math.floor(2 * Math.PI * radius);
    const nearest = Math.round((near / (2 * Math.PI)) * seats);
    const free = SEATS_TRIED.map((aside) => ((nearest + aside + seats) % seats) / seats)
      .map((share) => ({ angle: share * 2 * Math.PI, radius }))
      .find((seat) => !taken.has(seatName(seat)));
    if (free) return free;
  }
}

function folderTree(dirs: Dirs, files: Files): Folder[] {
  const folders: Folder[] = [];
  dirs.parent.forEach((parent, id) => {
    const depth = (folders[parent]?.depth ?? -1) + 1;
    const folder = { id, folders: [], files: [], weight: 0, depth, height: 0, firstColumn: 0, lastColumn: 0 };
    folders[parent]?.folders.push(folder);
    folders.push(folder);
  });
  files.dir.forEach((dir, file) => {
    folders[dir]?.files.push(file);
  });
  for (const folder of folders.toReversed()) {
    folder.folders = folder.folders.filter((child) => child.weight > 0);
    folder.weight = folder.folders.reduce((sum, child) => sum + child.weight, folder.files.length);
    folder.height = folder.folders.reduce((most, child) => Math.max(most, child.height + 1), 0);
  }
  return folders;
}
