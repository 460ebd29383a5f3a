/** Adds the reflection of a path in x = 0. Every point must be absolute and written "x,y". */
export function mirrored(half: string): string {
  return half + half.replace(/(-?[\d.]+),/g, (_, x) => `${-x},`);
}

export function disc(x: number, y: number, radius: number): string {
  return `M${x - radius} ${y}a${radius} ${radius} 0 1 1 0 .01z`;
}

function around(count: number, radius: (index: number) => number, y: number): string[] {
  return Array.from({ length: count }, (_, index) => {
    const angle = (2 * Math.PI * index) / count;
    const reach = radius(index);
    return `${(reach * Math.sin(angle)).toFixed(1)} ${(y - reach * Math.cos(angle)).toFixed(1)}`;
  });
}

/** A star centred on (0, y), whose corners take their distances from `radii` in turn. */
export function star(corners: number, radii: number[], y = 0): string {
  return `M${around(corners, (index) => radii[index % radii.length] ?? 0, y).join(" ")}z`;
}

/** A ring of scallops centred on (0, y). */
export function rosette(scallops: number, radius: number, y = 0): string {
  const corners = around(scallops, () => radius, y);
  const curve = ((3.6 * radius) / scallops).toFixed(1);
  return `M${[...corners, corners[0]].join(`A${curve} ${curve} 0 0 1 `)}z`;
}
