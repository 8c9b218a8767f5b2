/** A typed client for the REST API of a passalong team server. */

import createClient, { type Client } from "openapi-fetch";

import type { components, paths } from "./schema.js";

export type { components, paths };

/** A memory with its provenance. The server sends every field. */
export type Memory = Required<components["schemas"]["WireMemory"]>;

export interface Options {
  /** The server, such as https://memory.example.com. */
  url: string;
  /** From `passalong tokens --new LABEL`. */
  token: string;
  /** A git remote or a project's id. By default, `everywhere`. */
  project?: string;
  /** Named as the source of each memory. By default, `api`. */
  agent?: string;
}

/** The server said no. `reason` is its word for why, such as `read_only` or `not_found`, if it gave one. */
export class PassalongError extends Error {
  override name = "PassalongError";

  constructor(
    message: string,
    readonly status: number,
    readonly reason: string,
  ) {
    super(message);
  }
}

const LOOPBACK = /^(localhost|127(\.\d+){3}|\[::1\])$/;

export class Passalong {
  /** Every route of the API, typed. It returns a refusal and does not throw it. */
  readonly api: Client<paths>;
  readonly #project: string;
  readonly #agent: string;

  constructor({ url, token, project = "everywhere", agent = "api" }: Options) {
    const { protocol, hostname } = new URL(url);
    if (protocol !== "https:" && !LOOPBACK.test(hostname)) {
      throw new TypeError(`Plain HTTP would expose your token on the way to ${hostname}. Use the https:// URL.`);
    }
    this.api = createClient<paths>({ baseUrl: url, headers: { Authorization: `Bearer ${token}` } });
    this.#project = project;
    this.#agent = agent;
  }

  /** Save a statement. The server takes out its secrets and private parts. */
  async remember(text: string, options: { kind?: Memory["kind"]; project?: string } = {}): Promise<Memory> {
    const body = { text, kind: options.kind, project: options.project ?? this.#project, agent: this.#agent };
    return accepted(await this.api.POST("/v1/memories", { body })) as Memory;
  }

  /** The best matches, of all projects unless one is named. With no query, the newest memories. */
  async recall(query = "", options: { project?: string; limit?: number } = {}): Promise<Memory[]> {
    const params = { query: { query, ...options } };
    return accepted(await this.api.GET("/v1/memories/search", { params })).items as Memory[];
  }

  /** The standing memories of this client's project and of everywhere, framed for a model. Empty if none. */
  async context(): Promise<string> {
    const params = { query: { project: this.#project } };
    return accepted(await this.api.GET("/v1/memories/context", { params })).text;
  }

  /** Share a personal memory with the team. It cannot be made personal again. */
  async promote(id: string): Promise<Memory> {
    return accepted(await this.api.POST("/v1/memories/{id}/promote", { params: { path: { id } } })) as Memory;
  }

  /** Erase a memory for good. */
  async forget(id: string): Promise<void> {
    accepted(await this.api.DELETE("/v1/memories/{id}", { params: { path: { id } } }));
  }
}

function accepted<Data>({ data, error, response }: { data?: Data; error?: unknown; response: Response }): Data {
  if (response.ok) return data as Data;
  const detail = (error as Partial<components["schemas"]["Problem"]> | undefined)?.detail;
  const message = detail ?? `The server answered with status ${response.status}.`;
  throw new PassalongError(message, response.status, response.headers.get("Passalong-Reason") ?? "");
}
