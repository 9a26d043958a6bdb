// Types that the page's JSDoc can name without an import. `Api` is generated from the server by `npm run types`.

/** A table's rules, with the keys of a rules file. */
interface Rules {
  name: string;
  min_ante: string;
  max_ante: string;
  max_payout: string | false;
  /** This and the other optional keys are left out at their defaults. */
  qualifier?: string;
  max_round_payout?: string;
  min_bonus?: string;
  max_bonus?: string;
  exchange_fee?: string;
  raise_pays: Pays;
  bonus_pays: Pays | false;
  jackpot:
    | false
    | {
        bet: string;
        seed: string;
        contribution: string;
        must_declare: boolean;
        survives_fold: boolean;
        pays: Pays;
        compulsory?: boolean;
        envy?: Pays;
      };
}
type Pays = Record<string, string>;

/** Fails if the server's own presets don't fit `Rules`. */
type Fitting<Preset extends Rules> = Preset;
type CheckedPreset = Fitting<Api.Preset>;

/** The routes under /api, by method and path: `Http.Answer<"get", "/lobby">` is `Api.Offer[]`. */
declare namespace Http {
  type Method = keyof Api.Routes;
  /** "/history/{round}" matches any "/history/…". */
  type Pattern<Path> = Path extends `${infer Head}{${string}}${infer Tail}` ? `${Head}${string}${Pattern<Tail>}` : Path;
  type Routes<M extends Method> = { [P in keyof Api.Routes[M] as Pattern<P> & string]: Api.Routes[M][P] };
  type Path<M extends Method> = keyof Routes<M> & string;
  type Part<M extends Method, P extends Path<M>, Name extends string> =
    Routes<M>[P] extends Record<Name, infer T> ? T : never;
  type Query<M extends Method, P extends Path<M>> = Part<M, P, "query">;
  type Body<M extends Method, P extends Path<M>> = Part<M, P, "body">;
  type Answer<M extends Method, P extends Path<M>> = Part<M, P, "answer">;

  /** The type of `get`. */
  type Get = <P extends Path<"get">>(path: P, query?: Query<"get", P>) => Promise<Answer<"get", P>>;
  /** The type of `post` is `Send<"post">`. The body may be left out only where the route allows it. */
  type Send<M extends Method> = <P extends Path<M>>(
    path: P,
    ...body: undefined extends Body<M, P> ? [body?: Body<M, P>] : [body: Body<M, P>]
  ) => Promise<Answer<M, P>>;
}

/** What `el` and `fill` take as children. Falsy ones, except 0, are left out. */
type Child = Node | string | number | false | null | undefined | readonly Child[];
/** What `el` takes as attributes: a function is a handler, and `false` or `null` leaves the attribute out. */
type Attributes = Partial<Pick<GlobalEventHandlers, Extract<keyof GlobalEventHandlers, `on${string}`>>> & {
  [name: string]: string | number | boolean | null | undefined | object;
};
/** The element that a selector such as "button.primary" makes. */
type ElementFor<Selector extends string> = (
  Selector extends `${infer Tag}.${string}`
    ? Tag
    : Selector
) extends infer Tag extends keyof HTMLElementTagNameMap
  ? HTMLElementTagNameMap[Tag]
  : HTMLElement;
