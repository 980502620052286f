export { Camera, type CameraSettings } from "./camera.js";
export { DepthSorter } from "./depth_sorter.js";
export { HeightField } from "./height_field.js";
export { footprintBounds, gridToWorld, type Rect, type TileSize, worldToGrid } from "./projection.js";
