/** Stands in for the server at `fetch`. It knows no rules: a test says what each route replies. */

import type { paths } from "../../../../frontend/src/api/schema";

type Method = "get" | "post" | "put" | "patch" | "delete";
type ApiRoute = {
  [Path in keyof paths]: {
    [Name in Method]: paths[Path][Name] extends object ? `${Uppercase<Name>} ${Path}` : never;
  }[Method];
}[keyof paths];
/** Such as "GET /api/v1/games/{id}". allauth's routes are not in the schema. */
type Route = ApiRoute | `${Uppercase<Method>} /_allauth/browser/v1/${string}`;

type Operation<R> = R extends `${infer Name} ${infer Path extends keyof paths}`
  ? paths[Path][Lowercase<Name> & Method]
  : { responses: { 200: Json<object> }; requestBody: Json<Record<string, string>> };
type Json<Data> = { content: { "application/json": Data } };
type DataIn<Part> = Part extends Json<infer Data> ? Data : never;
type Successes<All> = All[keyof All & (200 | 201 | 202)];
/** A `Response` is for a refusal, or a reply with no body. */
type Reply<R> =
  Operation<R> extends { responses: infer All } ? DataIn<Successes<All>> | Response : never;
type Body<R> = Operation<R> extends { requestBody?: infer Part } ? DataIn<Part> : never;

interface Call<R = Route> {
  path: Record<string, string>;
  query: Record<string, string>;
  body: Body<R>;
}
type Handler<R> = (call: Call<R>) => Reply<R> | Promise<Reply<R>>;

export function refusal(status: number, code: string, detail: string, more = {}): Response {
  return Response.json({ code, detail, ...more }, { status });
}

/** What a proxy sends in the site's place. */
export function errorPage(status: number): Response {
  return new Response("<h1>Error</h1>", { status });
}

export function noReply(): never {
  throw new TypeError("Failed to fetch");
}

function match(route: string, line: string): Record<string, string> | undefined {
  const found = new RegExp(`^${route.replace(/\{(\w+)\}/g, "(?<$1>[^/]+)")}$`).exec(line);
  return found ? { ...found.groups } : undefined;
}

/** A live stream that opens, and has no events. */
function quietStream(signal: AbortSignal): Response {
  const start = (controller: ReadableStreamDefaultController) => {
    controller.enqueue(new TextEncoder().encode(": open\n\n"));
    signal.addEventListener("abort", () => controller.close());
  };
  return new Response(new ReadableStream({ start }));
}

class Site {
  /** The requests that no route was given for. Any of them fails the test. */
  unexpected: string[] = [];
  /** It grows whenever a request begins or ends. */
  activity = 0;
  private handlers: { route: string; handler: Handler<never> }[] = [];
  private calls: { route: string; call: Call<never> }[] = [];
  private holds = new Map<string, Promise<void>>();

  reset(): void {
    Object.assign(this, new Site());
  }

  /** Replies so from now on. Returns what brings the route's earlier reply back. */
  on<R extends Route>(route: R, reply: NoInfer<Reply<R> | Handler<R>>): () => void {
    const fixed = () => (reply instanceof Response ? reply.clone() : reply);
    const handler = (typeof reply === "function" ? reply : fixed) as Handler<never>;
    const added = { route, handler };
    this.handlers.unshift(added);
    return () => {
      this.handlers = this.handlers.filter((other) => other !== added);
    };
  }

  /** Keeps a route's requests from arriving. Returns what lets them through. */
  hold(route: Route): () => void {
    let release = () => {};
    this.holds.set(route, new Promise((resolve) => (release = resolve)));
    return release;
  }

  /** The requests that a route has had, oldest first. */
  received<R extends Route>(route: R): Call<R>[] {
    return this.calls.filter((each) => each.route === route).map(({ call }) => call);
  }

  async fetch(input: Request | string, options?: RequestInit): Promise<Response> {
    this.activity++;
    try {
      if (!navigator.onLine) noReply();
      return await this.answer(typeof input === "string" ? new Request(input, options) : input);
    } finally {
      this.activity++;
    }
  }

  private async answer(request: Request): Promise<Response> {
    const url = new URL(request.url);
    const query = Object.fromEntries(url.searchParams);
    if (url.pathname === "/api/v1/live") return quietStream(request.signal);
    const line = `${request.method} ${url.pathname}`;
    const find = () => this.handlers.find(({ route }) => match(route, line));
    await this.holds.get(find()?.route ?? "");
    const found = find();
    if (!found) {
      this.unexpected.push(line);
      return errorPage(404);
    }
    const body = JSON.parse((await request.text()) || "null");
    const call = { path: match(found.route, line), query, body } as Call<never>;
    this.calls.push({ route: found.route, call });
    const reply: unknown = await found.handler(call);
    return reply instanceof Response ? reply : Response.json(reply);
  }
}

export const site = new Site();
