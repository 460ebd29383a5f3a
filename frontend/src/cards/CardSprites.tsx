import { PORTRAITS } from "./portraits";
import { disc, star } from "./shapes";
import "./portraits.css";

/** The artwork that cards share. Mount it once; without it, courts and Aces lose their pictures. */
export function CardSprites() {
  return (
    <svg class="card-sprites" aria-hidden="true">
      <defs>
        {Object.entries(PORTRAITS).map(([rank, layers]) => (
          <g key={rank} id={`card-art-${rank}`} class="portrait">
            {layers.map(([paint, outline]) => (
              <path key={outline} class={`paint-${paint}`} d={outline} />
            ))}
          </g>
        ))}
        <g id="card-art-A">
          <path class="compass-ring" d={disc(0, 0, 36)} />
          <path class="compass-beads" d={disc(0, 0, 32.5)} pathLength={48} />
          <path class="compass-points" d={star(16, [46, 23, 39, 23])} />
          <path class="compass-face" d={disc(0, 0, 28)} />
        </g>
      </defs>
    </svg>
  );
}
