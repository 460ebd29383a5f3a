import { LocationProvider, lazy, Route, Router } from "preact-iso";
import { Toasts } from "../ui/Toasts";
import { ROUTES } from "./routes";

const routes = ROUTES.map(({ path, load, bare }) => {
  const Page = lazy(load);
  const Framed = ({ params }: { params: object }) =>
    bare ? (
      <Page key={location.pathname} {...params} />
    ) : (
      <main>
        <Page key={location.pathname} {...params} />
      </main>
    );
  return <Route key={path} path={path} component={Framed} />;
});

export function App() {
  return (
    <LocationProvider>
      <Router>{routes}</Router>
      <Toasts />
    </LocationProvider>
  );
}
