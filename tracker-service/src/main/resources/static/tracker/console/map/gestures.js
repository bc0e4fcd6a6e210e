const DRAG_PIXELS = 4;
const PAN_KEYS = new Map([['ArrowLeft', [60, 0]], ['ArrowRight', [-60, 0]], ['ArrowUp', [0, 60]], ['ArrowDown', [0, -60]]]);
const ZOOM_KEYS = new Map([['+', 1.4], ['=', 1.4], ['-', 1 / 1.4]]);

/** Turns the pointer, the wheel and keys into moves of the camera. `hover` and `click` get a pixel, or null for none. */
export function listen(canvas, camera, { hover, click }) {
  const pixel = (event) => [event.offsetX, event.offsetY];
  let press = null;

  canvas.addEventListener('pointerdown', (event) => {
    if (!event.isPrimary || event.button !== 0) return;
    canvas.setPointerCapture(event.pointerId);
    press = { at: pixel(event), dragged: false };
  });
  canvas.addEventListener('pointermove', (event) => {
    hover(pixel(event));
    if (!press || !event.isPrimary) return;
    const [right, down] = [event.offsetX - press.at[0], event.offsetY - press.at[1]];
    if (!press.dragged && Math.hypot(right, down) < DRAG_PIXELS) return;
    camera.pan(right, down);
    press = { at: pixel(event), dragged: true };
  });
  canvas.addEventListener('pointerup', (event) => {
    if (press && !press.dragged) click(pixel(event));
    press = null;
  });
  canvas.addEventListener('pointercancel', () => { press = null; });
  canvas.addEventListener('pointerleave', () => hover(null));
  canvas.addEventListener('wheel', (event) => {
    event.preventDefault();
    camera.zoom(Math.exp(-event.deltaY / 500), ...pixel(event));
  }, { passive: false });
  canvas.addEventListener('keydown', (event) => {
    if (event.ctrlKey || event.metaKey || event.altKey) return;
    if (PAN_KEYS.has(event.key)) camera.pan(...PAN_KEYS.get(event.key));
    else if (ZOOM_KEYS.has(event.key)) camera.zoom(ZOOM_KEYS.get(event.key));
    else if (event.key === 'Escape') click(null);
    else return;
    event.preventDefault();
  });
}
