export function CardSprites() {
  return <svg class="card-sprites" aria-hidden="true" />;
}
