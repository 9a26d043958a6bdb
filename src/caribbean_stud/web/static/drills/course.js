// Which drill or exam, table and strategy are chosen. They are kept in the address, so a reload or a bookmark keeps them.
import { button, el, fill } from "../lib/dom.js";
import { leaveWhenChosen } from "../lib/menu.js";

export class Course {
  /** @param {HTMLElement} node @param {Api.Syllabus} syllabus @param {Api.Offer[]} lobby @param {() => void} onChange */
  constructor(node, { drills, strategies }, lobby, onChange) {
    this.strategies = strategies;
    this.onChange = onChange;
    const offered = {
      drill: /** @type {(Api.Drill | "exam")[]} */ ([...Object.keys(drills), "exam"]),
      role: /** @type {Api.Role[]} */ (["dealer", "player"]),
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
    this.chosen = { drill: pick("drill"), role: pick("role"), rules: pick("rules"), strategy: pick("strategy") };
    /** The number of an exam paper that was asked for. */
    this.paper = wanted.get("paper") ?? "";
    /** What the address asks for that isn't on offer: a class must not sit another paper unawares. */
    this.missing = Object.entries(this.chosen).flatMap(([name, value]) =>
      (wanted.get(name) ?? value) === value ? [] : `${name} “${wanted.get(name)}”`,
    );
    /** @param {string} title @param {"role" | "rules" | "strategy"} name */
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
      tab: button(drill === "exam" ? "Exam" : drills[drill], () => this.choose({ drill }), "small"),
    }));
    this.strategy = menu("Marked against", "strategy");
    this.role = menu("For a", "role");
    this.rule = el("p.rule");
    const tabs = this.tabs.map(({ tab }) => tab);
    fill(node, el(".tabs", tabs), this.role, menu("Table", "rules"), this.strategy, this.rule);
    this.refresh();
  }

  get rules() {
    return this.chosen.rules;
  }

  /** Only a player's decisions are marked against a strategy. @returns {{ strategy?: string }} */
  get marking() {
    const { drill, role, strategy } = this.chosen;
    return drill === "decide" || (drill === "exam" && role === "player") ? { strategy } : {};
  }

  /** The address of what is chosen, with this exam paper. @param {string} paper */
  link(paper) {
    const { drill, role, rules } = this.chosen;
    const exam = drill === "exam" && { role, ...(paper && { paper }) };
    return new URL(`?${new URLSearchParams({ drill, rules, ...this.marking, ...exam })}`, location.href).href;
  }

  /** @param {string} paper */
  remember(paper) {
    this.paper = paper;
    history.replaceState(null, "", this.link(paper));
  }

  /** @param {Partial<Course["chosen"]>} change */
  choose(change) {
    Object.assign(this.chosen, change);
    this.missing = [];
    this.remember("");
    this.refresh();
    this.onChange();
  }

  refresh() {
    const [{ drill }, { strategy }] = [this.chosen, this.marking];
    this.role.hidden = drill !== "exam";
    for (const { drill: each, tab } of this.tabs) tab.setAttribute("aria-pressed", String(each === drill));
    this.strategy.hidden = !strategy;
    this.rule.hidden = !strategy || strategy === "optimal";
    fill(this.rule, strategy && this.strategies[strategy]);
  }
}
