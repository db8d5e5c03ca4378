// The matrices that move each bone's vertices at a moment of the clip, which loops.
export function skinMatrices({ bones, clip, unbinds }, seconds) {
  const sample = clip ? sampler(clip.times, seconds) : null;
  const matrices = new Float32Array(16 * bones.length);
  const world = [];
  bones.forEach(({ offset, parent, turns }, bone) => {
    // The camera stays with the hips, so only their height is played.
    const place = sample && parent < 0 ? [offset[0], sample(clip.root, 3)[1], offset[2]] : offset;
    const own = matrixOf(sample ? sample(turns, 4) : [0, 0, 0, 1], place);
    world[bone] = parent < 0 ? own : world[parent].multiply(own);
    const unbind = DOMMatrix.fromFloat32Array(unbinds.slice(16 * bone, 16 * bone + 16));
    matrices.set(world[bone].multiply(unbind).toFloat32Array(), 16 * bone);
  });
  return matrices;
}

function sampler(times, seconds) {
  const last = times.length - 1;
  const frame = last ? ((seconds / times[last]) % 1) * last : 0;
  const before = Math.floor(frame);
  const after = Math.min(before + 1, last);
  const share = frame - before;
  return (keys, width) => Array.from({ length: width }, (_, at) => keys[before * width + at] * (1 - share) + keys[after * width + at] * share);
}

function matrixOf([x, y, z, w], place) {
  const s = 2 / (x * x + y * y + z * z + w * w);
  return new DOMMatrix([
    1 - s * (y * y + z * z), s * (x * y + z * w), s * (x * z - y * w), 0,
    s * (x * y - z * w), 1 - s * (x * x + z * z), s * (y * z + x * w), 0,
    s * (x * z + y * w), s * (y * z - x * w), 1 - s * (x * x + y * y), 0,
    ...place, 1,
  ]);
}
