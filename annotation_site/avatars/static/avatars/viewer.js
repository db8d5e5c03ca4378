// Draws an avatar with WebGL 2, and turns it under the pointer or the arrow keys.
import { skinMatrices } from "./pose.js";
import { ATTRIBUTES, FRAGMENT, VERTEX } from "./shaders.js";

const FOCAL = 4;
const clamp = (value, low, high) => Math.min(high, Math.max(low, value));

export class Viewer {
  turn = -18;
  tilt = 5;
  zoom = 0;
  #owned = [];
  #frame = 0;

  constructor(canvas) {
    const gl = (this.gl = canvas.getContext("webgl2"));
    if (!gl) throw new Error("This browser cannot draw 3D, but the download works.");
    this.program = gl.createProgram();
    for (const [kind, source] of [[gl.VERTEX_SHADER, VERTEX], [gl.FRAGMENT_SHADER, FRAGMENT]]) {
      const shader = gl.createShader(kind);
      gl.shaderSource(shader, source);
      gl.compileShader(shader);
      gl.attachShader(this.program, shader);
    }
    gl.linkProgram(this.program);
    gl.useProgram(this.program);
    gl.enable(gl.DEPTH_TEST);
    this.#listen(canvas);
  }

  show(avatar) {
    const { gl } = this;
    this.#owned.splice(0).forEach((release) => release());
    for (const [name, width] of Object.entries(ATTRIBUTES)) {
      const place = gl.getAttribLocation(this.program, name);
      this.#upload(gl.ARRAY_BUFFER, Float32Array.from(avatar.attributes[name]));
      gl.enableVertexAttribArray(place);
      gl.vertexAttribPointer(place, width, gl.FLOAT, false, 0, 0);
    }
    this.#upload(gl.ELEMENT_ARRAY_BUFFER, avatar.indices);
    ["colours", "relief"].forEach((name, unit) => {
      const texture = gl.createTexture();
      gl.activeTexture(gl.TEXTURE0 + unit);
      gl.bindTexture(gl.TEXTURE_2D, texture);
      gl.texImage2D(gl.TEXTURE_2D, 0, gl.RGBA, gl.RGBA, gl.UNSIGNED_BYTE, avatar.pictures[unit]);
      // Smaller copies would mix the texture's islands.
      gl.texParameteri(gl.TEXTURE_2D, gl.TEXTURE_MIN_FILTER, gl.LINEAR);
      gl.uniform1i(gl.getUniformLocation(this.program, name), unit);
      this.#owned.push(() => gl.deleteTexture(texture));
    });
    Object.assign(this, { avatar, started: performance.now() });
    this.#move(0, 0, 0);
  }

  #upload(target, values) {
    const buffer = this.gl.createBuffer();
    this.gl.bindBuffer(target, buffer);
    this.gl.bufferData(target, values, this.gl.STATIC_DRAW);
    this.#owned.push(() => this.gl.deleteBuffer(buffer));
  }

  #listen(canvas) {
    const keys = { ArrowLeft: [-15, 0, 0], ArrowRight: [15, 0, 0], ArrowUp: [0, -8, 0], ArrowDown: [0, 8, 0], "+": [0, 0, 0.2], "=": [0, 0, 0.2], "-": [0, 0, -0.2] };
    canvas.onpointerdown = (event) => canvas.setPointerCapture(event.pointerId);
    canvas.onpointermove = (event) => event.buttons && this.#move(event.movementX / 2, event.movementY / 3, 0);
    canvas.onwheel = (event) => {
      event.preventDefault();
      this.#move(0, 0, -Math.sign(event.deltaY) / 12);
    };
    canvas.onkeydown = (event) => {
      if (!keys[event.key]) return;
      event.preventDefault();
      this.#move(...keys[event.key]);
    };
    new ResizeObserver(() => this.#move(0, 0, 0)).observe(canvas);
  }

  #move(turn, tilt, zoom) {
    Object.assign(this, { turn: this.turn + turn, tilt: clamp(this.tilt + tilt, -40, 60), zoom: clamp(this.zoom + zoom, 0, 1) });
    cancelAnimationFrame(this.#frame);
    if (this.avatar) this.#frame = requestAnimationFrame(() => this.#draw());
  }

  #draw() {
    const { gl, avatar, zoom } = this;
    const { canvas } = gl;
    const [width, height] = [canvas.clientWidth, canvas.clientHeight].map((side) => Math.round(side * devicePixelRatio));
    if (canvas.width !== width || canvas.height !== height) Object.assign(canvas, { width, height });
    gl.viewport(0, 0, width, height);
    gl.clear(gl.COLOR_BUFFER_BIT | gl.DEPTH_BUFFER_BIT);
    // Zooming in ends on the face.
    const distance = (avatar.height * (1.22 - 0.92 * zoom) * FOCAL) / 2 / Math.min(1, width / height / 0.8);
    const view = new DOMMatrix().translate(0, 0, -distance).rotate(this.tilt, 0, 0).rotate(0, this.turn, 0).translate(0, -avatar.height * (0.53 + 0.35 * zoom), 0);
    const uniforms = {
      projection: [(FOCAL * height) / width, 0, 0, 0, 0, FOCAL, 0, 0, 0, 0, -1.01, -1, 0, 0, -0.2, 0],
      view: view.toFloat32Array(),
      bones: skinMatrices(avatar, (performance.now() - this.started) / 1000),
    };
    for (const [name, values] of Object.entries(uniforms)) gl.uniformMatrix4fv(gl.getUniformLocation(this.program, name), false, values);
    gl.drawElements(gl.TRIANGLES, avatar.indices.length, gl.UNSIGNED_INT, 0);
    canvas.dataset.drawn = avatar.clip ? "moving" : "still";
    if (avatar.clip) this.#move(0, 0, 0);
  }
}
