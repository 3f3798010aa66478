// Draws the lit, textured surface with WebGL2. Browsers allow only a few contexts, so all
// elements on a page share this one and copy their picture from it.

import { BOX_HEIGHT } from "./camera.js";
import { SIDE } from "./field.js";

const VERTEX_SHADER = `#version 300 es
uniform mat4 camera;
layout(location = 0) in vec2 heightAndLight;
out vec2 place;
out float light;
void main() {
  vec2 shares = vec2(gl_VertexID % ${SIDE}, gl_VertexID / ${SIDE}) / ${SIDE - 1}.0;
  place = vec2(shares.x, 1.0 - shares.y);
  light = heightAndLight.y;
  gl_Position = vec4(shares, heightAndLight.x, 1.0) * camera;
}`;

const FRAGMENT_SHADER = `#version 300 es
precision mediump float;
uniform sampler2D heat, overlay;
in vec2 place;
in float light;
out vec4 colour;
void main() {
  vec3 below = texture(heat, (place * ${SIDE - 1}.0 + 0.5) / ${SIDE}.0).rgb;
  vec4 above = texture(overlay, place);
  colour = vec4((below * (1.0 - above.a) + above.rgb) * light, 1.0);
}`;

export interface MeshPicture {
  /** From 0 to 1, row by row from the lowest. */
  heights: Float32Array;
  heat: HTMLCanvasElement;
  overlay: HTMLCanvasElement;
  /** Anything that is new whenever the overlay has been redrawn. */
  overlayStamp: unknown;
  /** From `Camera.rows`, in the CSS pixels of a picture of this width and height. */
  rows: number[][];
  width: number;
  height: number;
  pixelRatio: number;
}

class Mesh {
  readonly #gl: WebGL2RenderingContext;
  readonly #camera: WebGLUniformLocation | null;
  #overlayStamp: unknown;

  constructor(gl: WebGL2RenderingContext) {
    this.#gl = gl;
    const program = link(gl);
    this.#camera = gl.getUniformLocation(program, "camera");
    for (const [unit, name] of ["heat", "overlay"].entries()) {
      gl.uniform1i(gl.getUniformLocation(program, name), unit);
      gl.activeTexture(gl.TEXTURE0 + unit);
      gl.bindTexture(gl.TEXTURE_2D, gl.createTexture());
      gl.texParameteri(gl.TEXTURE_2D, gl.TEXTURE_MIN_FILTER, gl.LINEAR);
      gl.texParameteri(gl.TEXTURE_2D, gl.TEXTURE_WRAP_S, gl.CLAMP_TO_EDGE);
      gl.texParameteri(gl.TEXTURE_2D, gl.TEXTURE_WRAP_T, gl.CLAMP_TO_EDGE);
    }
    gl.pixelStorei(gl.UNPACK_PREMULTIPLY_ALPHA_WEBGL, true);
    gl.bindBuffer(gl.ELEMENT_ARRAY_BUFFER, gl.createBuffer());
    gl.bufferData(gl.ELEMENT_ARRAY_BUFFER, triangles(), gl.STATIC_DRAW);
    gl.bindBuffer(gl.ARRAY_BUFFER, gl.createBuffer());
    gl.enableVertexAttribArray(0);
    gl.vertexAttribPointer(0, 2, gl.FLOAT, false, 0, 0);
    gl.enable(gl.DEPTH_TEST);
  }

  get isLost(): boolean {
    return this.#gl.isContextLost();
  }

  /** The result is good until the next call. */
  draw({
    heights,
    heat,
    overlay,
    overlayStamp,
    rows,
    width,
    height,
    pixelRatio,
  }: MeshPicture): HTMLCanvasElement {
    const gl = this.#gl;
    const canvas = gl.canvas as HTMLCanvasElement;
    const size = { width: Math.round(width * pixelRatio), height: Math.round(height * pixelRatio) };
    if (canvas.width !== size.width || canvas.height !== size.height) Object.assign(canvas, size);
    gl.viewport(0, 0, size.width, size.height);

    this.#upload(0, heat);
    if (overlayStamp !== this.#overlayStamp) this.#upload(1, overlay);
    this.#overlayStamp = overlayStamp;
    gl.bufferData(gl.ARRAY_BUFFER, litVertices(heights), gl.DYNAMIC_DRAW);
    const toClip = (row: number[], factor: number, shift: number) =>
      row.map((entry, i) => entry * factor + (i === 3 ? shift : 0));
    gl.uniformMatrix4fv(this.#camera, false, [
      ...toClip(rows[0], 2 / width, -1),
      ...toClip(rows[1], -2 / height, 1),
      ...rows[2],
      0,
      0,
      0,
      1,
    ]);

    gl.clear(gl.COLOR_BUFFER_BIT | gl.DEPTH_BUFFER_BIT);
    gl.drawElements(gl.TRIANGLES, 6 * (SIDE - 1) ** 2, gl.UNSIGNED_SHORT, 0);
    return canvas;
  }

  #upload(unit: number, image: HTMLCanvasElement): void {
    const gl = this.#gl;
    gl.activeTexture(gl.TEXTURE0 + unit);
    gl.texImage2D(gl.TEXTURE_2D, 0, gl.RGBA, gl.RGBA, gl.UNSIGNED_BYTE, image);
  }
}

let shared: Mesh | null | undefined;

/** The page's mesh, made anew if its context was lost. `null` where there is no WebGL2. */
export function sharedMesh(): Mesh | null {
  if (shared === undefined || shared?.isLost) {
    const gl = document.createElement("canvas").getContext("webgl2");
    shared = gl && new Mesh(gl);
  }
  return shared;
}

function link(gl: WebGL2RenderingContext): WebGLProgram {
  const program = gl.createProgram();
  for (const [type, source] of [
    [gl.VERTEX_SHADER, VERTEX_SHADER],
    [gl.FRAGMENT_SHADER, FRAGMENT_SHADER],
  ] as const) {
    const shader = gl.createShader(type);
    if (!shader) continue;
    gl.shaderSource(shader, source);
    gl.compileShader(shader);
    gl.attachShader(program, shader);
  }
  gl.linkProgram(program);
  // biome-ignore lint/correctness/useHookAtTopLevel: this is WebGL, not a React hook
  gl.useProgram(program);
  return program;
}

function triangles(): Uint16Array {
  const corners: number[] = [];
  for (let row = 0; row < SIDE - 1; row++) {
    for (let corner = row * SIDE; corner < (row + 1) * SIDE - 1; corner++) {
      corners.push(corner, corner + 1, corner + SIDE, corner + 1, corner + SIDE + 1, corner + SIDE);
    }
  }
  return Uint16Array.from(corners);
}

/** Each height with its brightness. Level ground has brightness 1, so it matches the colour bar. */
function litVertices(heights: Float32Array): Float32Array {
  const vertices = new Float32Array(2 * heights.length);
  const perStep = (BOX_HEIGHT * (SIDE - 1)) / 2;
  heights.forEach((height, index) => {
    const column = index % SIDE;
    const across =
      perStep *
      (heights[column < SIDE - 1 ? index + 1 : index] - heights[column > 0 ? index - 1 : index]);
    const up = perStep * ((heights[index + SIDE] ?? height) - (heights[index - SIDE] ?? height));
    const facing = (1 + 0.6 * across + 0.25 * up) / Math.sqrt(1 + across * across + up * up);
    vertices[2 * index] = height;
    vertices[2 * index + 1] = 0.76 + 0.24 * facing;
  });
  return vertices;
}
