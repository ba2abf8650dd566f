// Where the points lie in the picture. Row 1 is at the bottom.

export interface Extent {
  width: number;
  height: number;
}

export type Place = readonly [x: number, y: number];

export const PITCH = 40;
/** The coordinates take room on the left and below. */
export const MARGIN = { wide: 44, narrow: 28 };

export function columnName(column: number): string {
  return String.fromCharCode(97 + column);
}

export function pointAt(column: number, row: number): string {
  return `${columnName(column)}${row + 1}`;
}

function coordinates(point: string): Place {
  return [point.charCodeAt(0) - 97, Number(point.slice(1)) - 1];
}

export function pictureSize({ width, height }: Extent): Place {
  const margins = MARGIN.wide + MARGIN.narrow;
  return [PITCH * (width - 1) + margins, PITCH * (height - 1) + margins];
}

export function placeOf({ height }: Extent, point: string): Place {
  const [column, row] = coordinates(point);
  return [MARGIN.wide + PITCH * column, MARGIN.narrow + PITCH * (height - 1 - row)];
}

export function nearestPoint(extent: Extent, [x, y]: Place): string | undefined {
  const column = Math.round((x - MARGIN.wide) / PITCH);
  const row = extent.height - 1 - Math.round((y - MARGIN.narrow) / PITCH);
  return column >= 0 && column < extent.width && row >= 0 && row < extent.height ? pointAt(column, row) : undefined;
}

/** The point some columns and rows on, which stops at the edges. */
export function stepFrom({ width, height }: Extent, point: string, [columns, rows]: Place): string {
  const [column, row] = coordinates(point);
  const within = (value: number, count: number): number => Math.max(0, Math.min(count - 1, value));
  return pointAt(within(column + columns, width), within(row + rows, height));
}
