import { Shuffles } from "./Shuffles";

export default function HomePage() {
  return <Shuffles />;
}
