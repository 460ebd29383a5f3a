export function Avatar({ name }: { name: string }) {
  return (
    <span class="racer-place" aria-hidden="true">
      {[...name][0]?.toUpperCase()}
    </span>
  );
}
