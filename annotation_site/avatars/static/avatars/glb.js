// Reads a GLB as tagbooth writes it: one skinned mesh, bones at rest unturned, and at most one clip.
const ARRAYS = { 5123: Uint16Array, 5125: Uint32Array, 5126: Float32Array };

export async function readGlb(buffer) {
  const jsonLength = new DataView(buffer).getUint32(12, true);
  const file = JSON.parse(new TextDecoder().decode(new Uint8Array(buffer, 20, jsonLength)));
  const bytes = (number) => {
    const start = 28 + jsonLength + (file.bufferViews[number].byteOffset ?? 0);
    return buffer.slice(start, start + file.bufferViews[number].byteLength);
  };
  const array = (number) => new ARRAYS[file.accessors[number].componentType](bytes(file.accessors[number].bufferView));
  const picture = ({ bufferView }) => createImageBitmap(new Blob([bytes(bufferView)]), { colorSpaceConversion: "none" });
  const { attributes, indices } = file.meshes[0].primitives[0];
  const bones = file.skins[0].joints.map((number) => ({
    offset: file.nodes[number].translation,
    parent: file.nodes.findIndex((node) => node.children?.includes(number)),
  }));
  let clip = null;
  for (const { sampler, target } of file.animations?.[0]?.channels ?? []) {
    const { input, output } = file.animations[0].samplers[sampler];
    clip ??= { times: array(input) };
    if (target.path === "rotation") bones[target.node].turns = array(output);
    else clip.root = array(output);
  }
  return {
    attributes: Object.fromEntries(Object.entries(attributes).filter(([, number]) => number !== null).map(([name, number]) => [name, array(number)])),
    indices: array(indices),
    pictures: await Promise.all(file.images.map(picture)),
    unbinds: array(file.skins[0].inverseBindMatrices),
    height: file.accessors[attributes.POSITION].max[1],
    bones,
    clip,
  };
}
