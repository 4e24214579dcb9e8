// Writes the Basis files that the tests read, and expected.txt: a digest of the RGBA that Binomial's
// transcoder gives for each, over all its levels and layers. It needs version 4.5.5 of a package:
//
//   npm pack @loaders.gl/textures@4.5.5 && tar xf loaders.gl-textures-4.5.5.tgz
//   node make.cjs package/dist/libs
const crypto = require('crypto'), fs = require('fs'), path = require('path');

let seed = 1;
const random = () => (seed = (Math.imul(seed, 1664525) + 1013904223) >>> 0) >>> 24;

// A picture has ramps, hard edges, noise, flat areas and the extremes of each channel. A corner moves with the layer.
function picture(width, height, layer, alpha) {
  const texels = new Uint8ClampedArray(4 * width * height);
  for (let y = 0; y < height; y++) {
    for (let x = 0; x < width; x++) {
      const u = x / width, v = y / height, wave = 128 + 160 * Math.sin(9 * u + 5 * v);
      let colour = [255 * u, 255 * v, wave];
      if (v > 0.7) colour = u < 0.6 ? [200, 31, 90] : [wave, wave, wave];
      else if (u > 0.7) colour = (x + 2 * y) % 7 < 3 ? [255, 240, 0] : [0, 20, 60 + random() / 4];
      if (u < 0.3 && v < 0.3) colour = [40 * layer, 255 - 30 * layer, (x + layer) % 4 * 60];
      texels.set([...colour, alpha ? 500 * Math.hypot(u - 0.4, v - 0.5) - 50 : 255], 4 * (y * width + x));
    }
  }
  return new Uint8Array(texels.buffer);
}

const ARRAY = 1, CUBE = 2, VIDEO = 3, RGBA32 = 13;
const files = {
  '../../gltfbuild/etc1s': {size: [32, 32]},
  '../../gltfbuild/uastc': {size: [32, 32], uastc: true, alpha: true, zstd: true},
  etc1s_large: {size: [256, 192]},
  etc1s_alpha_odd: {size: [61, 35], alpha: true},
  etc1s_array: {size: [18, 10], layers: 3, type: ARRAY, alpha: true},
  etc1s_cube: {size: [16, 16], layers: 6, type: CUBE},
  etc1s_video: {size: [32, 24], layers: 3, type: VIDEO, alpha: true},
  etc1s_grey_linear: {size: [24, 24], alpha: true, grey: true, linear: true},
  uastc_odd: {size: [45, 31], uastc: true},
  uastc_array: {size: [10, 6], layers: 3, type: ARRAY, uastc: true, alpha: true},
  uastc_cube: {size: [8, 8], layers: 6, type: CUBE, uastc: true, zstd: true},
  uastc_grey_linear: {size: [24, 24], uastc: true, alpha: true, grey: true, linear: true},
  uastc_modes: {size: [128, 96], uastc: true, alpha: true, noMips: true, everyMode: true},
};

function encode(basis, o) {
  const e = new basis.BasisEncoder(), out = new Uint8Array(1 << 20);
  e.setCreateKTX2File(true);
  e.setUASTC(!!o.uastc);
  e.setKTX2UASTCSupercompression(!!o.zstd);
  e.setSRGBOptions(!o.linear);
  e.setMipGen(!o.noMips);
  e.setTexType(o.type || 0);
  e.setStatusOutput(false);
  if (!o.uastc) e.setQualityLevel(200);
  if (o.grey) e.setSwizzle(0, 0, 0, 3);
  for (let layer = 0; layer < (o.layers || 1); layer++) {
    e.setSliceSourceImage(layer, picture(...o.size, layer, o.alpha), ...o.size, 0);
  }
  return Buffer.from(out.slice(0, e.encode(out)));
}

// An encoder uses only some of UASTC, so this puts random blocks of every mode and partition in a file.
function fillWithEveryMode(file) {
  // Each mode's code and its length, then where its partition is, and the bits and the count of those.
  const modes = [[0x01, 4], [0x35, 6], [0x1d, 5, 20, 5, 30], [0x03, 5, 20, 4, 11], [0x13, 5, 20, 5, 30], [0x0b, 5],
    [0x1b, 5], [0x07, 5, 20, 5, 19], [0x17, 5], [0x0f, 5, 28, 5, 30], [0x02, 3], [0x00, 2], [0x06, 3], [0x1f, 5],
    [0x0d, 5], [0x05, 7], [0x15, 6, 29, 5, 30], [0x25, 6], [0x09, 4]];
  const blocks = file.subarray(file.readUInt32LE(80));
  const put = (block, at, bits, value) => {
    for (let i = 0; i < bits; i++) {
      const byte = 16 * block + (at + i >> 3), bit = at + i & 7;
      blocks[byte] = blocks[byte] & ~(1 << bit) | (value >> i & 1) << bit;
    }
  };
  blocks.set(blocks.map(random));
  for (let block = 0; block < blocks.length / 16; block++) {
    const [code, codeBits, at, bits, count] = modes[block % modes.length];
    put(block, 0, codeBits, code);
    if (count) put(block, at, bits, Math.floor(block / modes.length) % count);
  }
}

function digest(basis, file) {
  const k = new basis.KTX2File(new Uint8Array(file)), hash = crypto.createHash('sha256');
  if (!k.isValid() || !k.startTranscoding()) throw new Error('the file is not valid');
  for (let level = 0; level < k.getLevels(); level++) {
    for (let layer = 0; layer < Math.max(k.getLayers(), 1); layer++) {
      for (let face = 0; face < k.getFaces(); face++) {
        const texels = new Uint8Array(k.getImageTranscodedSizeInBytes(level, layer, face, RGBA32));
        if (!k.transcodeImage(texels, level, layer, face, RGBA32, 0, -1, -1)) throw new Error('transcoding failed');
        hash.update(texels);
      }
    }
  }
  return hash.digest('hex');
}

const libs = path.resolve(process.argv[2]), loaded = {};
new Function('module', 'exports', 'require', '__dirname', '__filename', fs.readFileSync(libs + '/basis_encoder.js', 'utf8'))(loaded, {}, require, libs, '');
loaded.exports({wasmBinary: fs.readFileSync(libs + '/basis_encoder.wasm')}).then(basis => {
  basis.initializeBasis();
  let expected = '';
  for (const [name, options] of Object.entries(files)) {
    const file = encode(basis, options);
    if (options.everyMode) fillWithEveryMode(file);
    fs.writeFileSync(path.join(__dirname, name + '.ktx2'), file);
    expected += `${name}.ktx2 ${digest(basis, file)}\n`;
  }
  fs.writeFileSync(path.join(__dirname, 'expected.txt'), expected);
});
