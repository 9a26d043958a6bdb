// Which drill, table and strategy are chosen. They are kept in the address, so a reload or a bookmark keeps them.
import { button, el, fill } from "../lib/dom.js";
import { leaveWhenChosen } from "../lib/menu.js";

export class Course {
  /** @param {HTMLElement} node @param {Api.Syllabus} syllabus @param {Api.Offer[]} lobby @param {() => void} onChange */
  constructor(node, { drills, strategies }, lobby, onChange) {
    this.strategies = strategies;
    this.onChange = onChange;
    const offered = {
      drill: /** @type {Api.Drill[]} */ (Object.keys(drills)),
      rules: lobby.map(({ key }) => key),
      strategy: Object.keys(strategies),
    };
    const wanted = new URLSearchParams(location.search);
    /**
     * @template {keyof typeof offered} Name
     * @param {Name} name
     * @returns {(typeof offered)[Name][number]}
     */
    const pick = (name) => offered[name].find((value) => value === wanted.get(name)) ?? offered[name][0];
    this.chosen = { drill: pick("drill"), rules: pick("rules"), strategy: pick("strategy") };
    /** @param {string} title @param {"rules" | "strategy"} name */
    const menu = (title, name) => {
      const options = offered[name].map((value) =>
        el("option", { value, selected: value === this.chosen[name] }, value),
      );
      const select = el("select", { name }, options);
      select.onchange = () => this.choose({ [name]: select.value });
      return el(
        "label.field",
        title,
        leaveWhenChosen(select, () => document.getElementById("asked")),
      );
    };
    this.tabs = offered.drill.map((drill) => ({
      drill,
      tab: button(drills[drill], () => this.choose({ drill }), "small"),
    }));
    this.strategy = menu("Marked against", "strategy");
    this.rule = el("p.rule");
    const tabs = this.tabs.map(({ tab }) => tab);
    fill(node, el(".tabs", tabs), menu("Table", "rules"), this.strategy, this.rule);
    this.refresh();
  }

  get rules() {
    return this.chosen.rules;
  }

  /** What tells the server which drill a request is for. @returns {{ drill: Api.Drill, strategy?: string }} */
  get key() {
    const { drill, strategy } = this.chosen;
    return drill === "decide" ? { drill, strategy } : { drill };
  }

  /** @param {Partial<Course["chosen"]>} change */
  choose(change) {
    Object.assign(this.chosen, change);
    history.replaceState(null, "", `?${new URLSearchParams({ ...this.key, rules: this.rules })}`);
    this.refresh();
    this.onChange();
  }

  refresh() {
    const { drill, strategy } = this.key;
    for (const { drill: each, tab } of this.tabs) tab.setAttribute("aria-pressed", String(each === drill));
    this.strategy.hidden = !strategy;
    this.rule.hidden = !strategy || strategy === "optimal";
    fill(this.rule, strategy && this.strategies[strategy]);
  }
}
