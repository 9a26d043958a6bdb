// Which drill, table and strategy are chosen. They are kept in the address, so a reload or a bookmark keeps them.
import { button, el, fill } from "../lib/dom.js";

export class Course {
  constructor(node, { drills, strategies }, lobby, onChange) {
    Object.assign(this, { strategies, onChange });
    const offered = {
      drill: Object.keys(drills),
      rules: lobby.map(({ key }) => key),
      strategy: Object.keys(strategies),
    };
    const wanted = new URLSearchParams(location.search);
    const pick = ([name, values]) => [name, values.includes(wanted.get(name)) ? wanted.get(name) : values[0]];
    this.chosen = Object.fromEntries(Object.entries(offered).map(pick));
    const menu = (title, name) => {
      const options = offered[name].map((value) =>
        el("option", { value, selected: value === this.chosen[name] }, value),
      );
      const onchange = (event) => this.choose({ [name]: event.target.value });
      return el("label.field", title, el("select", { name, onchange }, options));
    };
    this.tabs = offered.drill.map((drill) => [drill, button(drills[drill], () => this.choose({ drill }), "small")]);
    this.strategy = menu("Marked against", "strategy");
    this.rule = el("p.rule");
    const tabs = this.tabs.map(([, tab]) => tab);
    fill(node, el(".tabs", tabs), menu("Table", "rules"), this.strategy, this.rule);
    this.refresh();
  }

  get rules() {
    return this.chosen.rules;
  }

  /** What tells the server which drill a request is for. */
  get key() {
    const { drill, strategy } = this.chosen;
    return drill === "decide" ? { drill, strategy } : { drill };
  }

  choose(change) {
    Object.assign(this.chosen, change);
    history.replaceState(null, "", `?${new URLSearchParams({ ...this.key, rules: this.rules })}`);
    this.refresh();
    this.onChange();
  }

  refresh() {
    const { drill, strategy } = this.key;
    for (const [each, tab] of this.tabs) tab.setAttribute("aria-pressed", String(each === drill));
    this.strategy.hidden = !strategy;
    this.rule.hidden = !strategy || strategy === "optimal";
    fill(this.rule, this.strategies[strategy]);
  }
}
