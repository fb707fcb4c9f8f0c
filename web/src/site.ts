// Where the page is. A server may be under a path of its host, such as /games, and says so in index.html.

const root = globalThis.document?.querySelector<HTMLMetaElement>('meta[name="baize-root"]')?.content ?? "/";

/** Empty, or a path with no slash at its end. */
export const basePath = root.slice(0, -1);

/** The address of one of the server's routes. */
export function sitePath(route: `/${string}`): string {
  return basePath + route;
}

/** The route that the address bar shows. */
export function currentRoute(): string {
  return location.pathname.slice(basePath.length);
}

export function assetPath(asset: string): string {
  return sitePath(`/api/assets/${encodeURIComponent(asset)}`);
}
