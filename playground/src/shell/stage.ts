import {
  type Box3,
  DirectionalLight,
  HemisphereLight,
  type Intersection,
  MathUtils,
  type Object3D,
  PerspectiveCamera,
  Raycaster,
  Scene,
  Sphere,
  Vector2,
  Vector3,
  WebGLRenderer,
} from "three";
import { OrbitControls } from "three/addons/controls/OrbitControls.js";

import { Frames, pixelRatio } from "./frames";
import { clickSlop, keyZooms } from "./gestures";
import { attempt } from "./notices";

const towardsSun = new Vector3(-0.45, 0.8, 0.5).normalize();
const towardsViewer = new Vector3(0.26, 0.76, 0.8).normalize();

function createRenderer(canvas: HTMLCanvasElement): WebGLRenderer {
  try {
    return new WebGLRenderer({ canvas, antialias: true, alpha: true });
  } catch (cause) {
    throw new Error("This tab needs WebGL 2, which the browser lacks or has switched off.", { cause });
  }
}

/** A sunlit three.js scene with an orbiting camera, drawn only when something changes. */
export class Stage {
  readonly scene = new Scene();
  readonly camera = new PerspectiveCamera(36);
  readonly renderer: WebGLRenderer;
  readonly controls: OrbitControls;
  /** Moves the scene on before a frame, and says whether it is still moving. */
  animate: (seconds: number) => boolean = () => false;
  /** Hears of a click, or of Enter, which clicks the middle. `hits` casts its ray. */
  onClick: (hits: (objects: Object3D[]) => Intersection[]) => void = () => undefined;

  readonly #sun = new DirectionalLight(0xfff1dc, 2.3);
  readonly #frames: Frames;

  constructor(private readonly canvas: HTMLCanvasElement) {
    this.renderer = createRenderer(canvas);
    this.renderer.shadowMap.enabled = true;
    this.renderer.shadowMap.autoUpdate = false;
    this.#sun.castShadow = true;
    this.#sun.shadow.mapSize.set(2048, 2048);
    this.scene.add(new HemisphereLight(0xd6e6ff, 0x9a8f80, 1.55), this.#sun, this.#sun.target);

    this.controls = new OrbitControls(this.camera, canvas);
    this.controls.zoomToCursor = true;
    this.controls.screenSpacePanning = false;
    this.controls.maxPolarAngle = Math.PI * 0.49;
    this.controls.keyPanSpeed = 20;
    this.controls.keyRotateSpeed = 10;
    this.controls.listenToKeyEvents(canvas);
    this.controls.addEventListener("change", this.redraw);
    canvas.addEventListener("webglcontextrestored", this.reshade);

    this.#frames = new Frames(canvas, this.#draw, this.#resize);
    this.#resize(canvas.clientWidth || 1, canvas.clientHeight || 1);
    this.#listen();
  }

  readonly redraw = (): void => {
    this.#frames.request();
  };

  /** Redraws after something that casts a shadow has changed. */
  readonly reshade = (): void => {
    this.renderer.shadowMap.needsUpdate = true;
    this.redraw();
  };

  /** Puts the sun and the camera where they cover the box. */
  frame(box: Box3): void {
    const { center, radius } = box.getBoundingSphere(new Sphere());
    const reach = Math.max(radius, 1);
    this.#sun.target.position.copy(center);
    this.#sun.position.copy(center).addScaledVector(towardsSun, 2 * reach);
    const sides = { left: -reach, right: reach, top: reach, bottom: -reach, near: reach, far: 3 * reach };
    Object.assign(this.#sun.shadow.camera, sides).updateProjectionMatrix();
    this.#sun.shadow.normalBias = reach / 700;
    this.#sun.shadow.bias = -0.0008;

    const target = this.controls.target.copy(center).setY(MathUtils.lerp(box.min.y, center.y, 0.2));
    target.addScaledVector(towardsViewer.clone().setY(0), 0.07 * reach); // The near side looms larger.
    const distance = Math.max(1, this.#distanceToSee(box, target));
    this.controls.maxDistance = 4 * distance;
    this.controls.minDistance = Math.min(2, reach / 4);
    this.camera.position.copy(target).addScaledVector(towardsViewer, distance);
    this.camera.far = 6 * distance;
    this.controls.update();
    this.reshade();
  }

  /** From how far the corners of a box are all in view. */
  #distanceToSee({ min, max }: Box3, target: Vector3): number {
    const right = new Vector3(0, 1, 0).cross(towardsViewer).normalize();
    const up = towardsViewer.clone().cross(right);
    const slope = Math.tan(MathUtils.degToRad(this.camera.fov / 2));
    const distances = Array.from({ length: 8 }, (_, i) => {
      const corner = new Vector3((i & 1 ? min : max).x, (i & 2 ? min : max).y, (i & 4 ? min : max).z).sub(target);
      const aside = Math.max(Math.abs(corner.dot(right)) / this.camera.aspect, Math.abs(corner.dot(up)));
      return corner.dot(towardsViewer) + aside / slope;
    });
    return Math.max(...distances);
  }

  readonly #draw = (seconds: number): boolean => {
    const moving = this.animate(seconds);
    // A near plane that keeps its distance leaves depth enough to tell the mesh from the ground.
    this.camera.near = Math.max(0.05, this.camera.position.distanceTo(this.controls.target) / 50);
    this.camera.updateProjectionMatrix();
    this.renderer.render(this.scene, this.camera);
    return moving;
  };

  readonly #resize = (width: number, height: number): void => {
    this.renderer.setDrawingBufferSize(width, height, pixelRatio());
    this.camera.aspect = width / height;
  };

  #click(at: Vector2): void {
    const ray = new Raycaster();
    this.camera.updateMatrixWorld();
    this.scene.updateMatrixWorld();
    ray.setFromCamera(at, this.camera);
    attempt(() => {
      this.onClick((objects) => ray.intersectObjects(objects, false));
    });
  }

  #zoom(factor: number): void {
    this.camera.position.lerp(this.controls.target, 1 - 1 / factor);
    this.controls.update();
  }

  #listen(): void {
    const { canvas } = this;
    let pressed: PointerEvent | undefined;
    canvas.addEventListener("pointerdown", (event) => {
      pressed = event.isPrimary && event.button === 0 ? event : undefined;
    });
    canvas.addEventListener("pointermove", ({ x, y }) => {
      if (pressed && Math.hypot(x - pressed.x, y - pressed.y) > clickSlop) pressed = undefined;
    });
    canvas.addEventListener("pointerup", ({ offsetX, offsetY }) => {
      if (!pressed) return;
      pressed = undefined;
      const [across, down] = [offsetX / canvas.clientWidth, offsetY / canvas.clientHeight];
      this.#click(new Vector2(2 * across - 1, 1 - 2 * down));
    });
    canvas.addEventListener("keydown", ({ key, ctrlKey, metaKey }) => {
      if (ctrlKey || metaKey || !this.controls.enabled) return;
      if (key === "Enter") this.#click(new Vector2());
      const factor = keyZooms[key];
      if (factor) this.#zoom(factor);
    });
  }
}
