// Makes the streams in this folder, and gltfbuild's torus.drc, with Google's encoder. digests.txt gets
// a SHA-256 of what Google's decoder makes of each: the indices, then each attribute by ID, point by point.
//
//   npm install --prefix /tmp/npm draco3d@1.5.7 draco3d-old@npm:draco3d@1.1.0
//   NODE_PATH=/tmp/npm/node_modules node make.js
const crypto = require('crypto');
const fs = require('fs');
const path = require('path');

// A torus with seams in its UVs, and some of its squares left out.
function torus(rings, sides, holes) {
  const m = {position: [], normal: [], uv: [], color: [], joints: [], weights: [], tangent: [], signed: [], indices: []};
  for (let i = 0; i <= rings; i++) {
    for (let j = 0; j <= sides; j++) {
      const a = 2 * Math.PI * (i % rings) / rings, b = 2 * Math.PI * (j % sides) / sides;
      const reach = 0.7 + 0.3 * Math.cos(b), weight = (1 + Math.sin(a)) / 2;
      m.position.push(reach * Math.cos(a), reach * Math.sin(a), 0.3 * Math.sin(b));
      m.normal.push(Math.cos(b) * Math.cos(a), Math.cos(b) * Math.sin(a), Math.sin(b));
      m.uv.push(i / rings, j / sides);
      m.color.push(255 * weight, 40 * (j % sides) & 255, 128, 255);
      m.joints.push(0, 1, holes ? 300 * (i % rings) : 0, 0);
      m.weights.push(weight, 1 - weight, 0, 0);
      m.tangent.push(-Math.sin(a), Math.cos(a), 0, 1);
      m.signed.push(-1000 * j, 7 * i);
      const p = i * (sides + 1) + j, q = p + sides + 1;
      if (i < rings && j < sides && !(holes && (3 * i + j) % 11 == 0)) m.indices.push(p, q, q + 1, p, q + 1, p + 1);
    }
  }
  return m;
}

const kinds = {
  position: ['POSITION', 3, 'Float', Float32Array], normal: ['NORMAL', 3, 'Float', Float32Array],
  uv: ['TEX_COORD', 2, 'Float', Float32Array], color: ['COLOR', 4, 'UInt8', Uint8Array],
  joints: ['GENERIC', 4, 'UInt16', Uint16Array], weights: ['GENERIC', 4, 'Float', Float32Array],
  tangent: ['GENERIC', 4, 'Float', Float32Array], signed: ['GENERIC', 2, 'Int16', Int16Array],
};

function encode(lib, m, {names = Object.keys(kinds), speed, sequential, quantized = true, metadata}) {
  const builder = new lib.MeshBuilder(), mesh = new lib.Mesh(), encoder = new lib.Encoder();
  builder.AddFacesToMesh(mesh, m.indices.length / 3, new Uint32Array(m.indices));
  for (const name of names) {
    const [kind, width, type, array] = kinds[name];
    const add = builder[`Add${type}Attribute`] || builder.AddFloatAttributeToMesh;
    const id = add.call(builder, mesh, lib[kind], m[name].length / width, width, new array(m[name]));
    if (quantized) encoder.SetAttributeQuantization(lib[kind], {POSITION: 14, NORMAL: 10}[kind] || 12);
    if (metadata) {
      const entries = new lib.Metadata();
      new lib.MetadataBuilder().AddStringEntry(entries, 'name', name.repeat(20));
      builder.SetMetadataForAttribute(mesh, id, entries);
    }
  }
  encoder.SetSpeedOptions(speed, speed);
  encoder.SetEncodingMethod(sequential ? lib.MESH_SEQUENTIAL_ENCODING : lib.MESH_EDGEBREAKER_ENCODING);
  const out = new lib.DracoInt8Array(), length = encoder.EncodeMeshToDracoBuffer(mesh, out);
  return Buffer.from(Array.from({length}, (_, i) => out.GetValue(i)));
}

function digest(lib, data) {
  const decoder = new lib.Decoder(), mesh = new lib.Mesh(), hash = crypto.createHash('sha256');
  const status = decoder.DecodeArrayToMesh(new Int8Array(data), data.length, mesh);
  if (!status.ok()) throw new Error(status.error_msg());
  const add = (bytes, fill) => {
    const at = lib._malloc(bytes);
    fill(bytes, at);
    hash.update(lib.HEAPU8.subarray(at, at + bytes));
  };
  add(12 * mesh.num_faces(), (bytes, at) => decoder.GetTrianglesUInt32Array(mesh, bytes, at));
  for (let id = 0; id < mesh.num_attributes(); id++) {
    const a = decoder.GetAttributeByUniqueId(mesh, id);
    add(mesh.num_points() * a.byte_stride(), (bytes, at) => decoder.GetAttributeDataArrayForAllPoints(mesh, a, a.data_type(), bytes, at));
  }
  return hash.digest('hex');
}

(async () => {
  const now = await require('draco3d').createEncoderModule({}), decoder = await require('draco3d').createDecoderModule({});
  const old = require('draco3d-old').createEncoderModule({});
  const small = torus(9, 6, true), large = torus(30, 20, true); // The valence coding takes 1,000 triangles.
  const usual = ['position', 'normal', 'uv'];
  const streams = {
    sequential: encode(now, small, {speed: 5, sequential: true}),
    unquantized: encode(now, torus(4, 3, true), {speed: 5, quantized: false}),
    metadata: encode(now, small, {speed: 5, names: usual, metadata: true}),
    positions: encode(now, small, {speed: 5, names: ['position']}),
    valence: encode(now, large, {speed: 0, names: usual}),
    'v2.1-sequential': encode(old, small, {speed: 5, names: usual, sequential: true}),
    'v2.1-valence': encode(old, large, {speed: 0, names: usual}),
  };
  for (const speed of [0, 1, 3, 5, 7, 10]) streams[`speed${speed}`] = encode(now, small, {speed});
  for (const speed of [1, 5]) streams[`v2.1-speed${speed}`] = encode(old, small, {speed, names: usual});
  let digests = '';
  for (const [name, data] of Object.entries(streams)) {
    fs.writeFileSync(path.join(__dirname, `${name}.drc`), data);
    digests += `${name}.drc ${digest(decoder, data)}\n`;
  }
  fs.writeFileSync(path.join(__dirname, 'digests.txt'), digests);
  const names = [...usual, 'color', 'joints', 'weights'];
  fs.writeFileSync(path.join(__dirname, '../../gltfbuild/torus.drc'), encode(now, torus(16, 8, false), {speed: 3, names}));
})();
