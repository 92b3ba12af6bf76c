// The rows beside the lanes: the values, and then the tree. Only those in view are elements.

class Rows {
  constructor(nodes, values, isFiltered) {
    const size = (name) => parseInt(cssValue(name));
    this.sizes = { axis: size("axis"), nameAbove: size("name-above") };
    this.isFiltered = isFiltered;
    this.height = 0;
    const place = (row, height) => ({ ...row, height, top: (this.height += height) - height });
    const [plotRow, nodeRow] = [size("plot-row"), size("row")];
    this.all = [...values.map((value) => place({ value }, plotRow)), ...nodes.map((node) => place({ node }, nodeRow))];
    byId("tree").style.height = `${this.height}px`;
    byId("tree").replaceChildren();
    byId("lanes").style.top = 0;
  }

  /** The place of the row that is `y` pixels below the top of the view. */
  placeAt(y) {
    const top = byId("scroller").scrollTop + y;
    return countWhile(this.all.length, (at) => this.all[at].top + this.all[at].height <= top);
  }

  inView() {
    return this.all.slice(this.placeAt(0), this.placeAt(byId("scroller").clientHeight) + 1);
  }

  reveal(node) {
    const [row, scroller] = [node && this.all.find((row) => row.node === node), byId("scroller")];
    if (!row || (row.top >= scroller.scrollTop && row.top + row.height <= scroller.scrollTop + scroller.clientHeight)) return;
    scroller.scrollTop = row.top + row.height / 2 - scroller.clientHeight / 2;
  }

  draw({ recording, position, time, node: chosen }) {
    const make = (row) => {
      const made = row.value ? makeValueRow(row.value) : makeNodeRow(row.node, this.isFiltered);
      Object.assign(made.style, { top: `${row.top}px`, height: `${row.height}px` });
      return made;
    };
    fill(byId("tree"), this.inView(), make, (made, { node, value }) => {
      if (value) {
        setText(made.querySelector(".reading"), readingsAround(recording, value, position, time).now);
        const range = [value.least, value.most].map((number) => Number(number.toPrecision(6)));
        return setText(made.querySelector(".kind"), value.least < value.most ? range.join(" to ") : "");
      }
      made.dataset.state = stateAt(recording, node, position);
      made.ariaSelected = node === chosen;
      made.classList.toggle("old", isOldResult(recording, node, position));
      setText(made.querySelector(".state"), made.dataset.state === "idle" ? "" : made.dataset.state);
    });
  }
}

/** A filter takes the nodes above away, so a row then has its path in place of its indent. */
function makeNodeRow(node, showsPath) {
  const kind = node.description === node.label ? "" : node.description;
  const isBare = !showsPath && kind.startsWith(`${node.label}(`);
  const name = element(
    "div",
    "name",
    element("span", "index", String(node.index)),
    element("span", "indent"),
    element("span", "pattern", node.pattern && `${node.pattern} =>`),
    element("span", "label", isBare ? kind : (showsPath && node.path) || node.label),
    element("span", "kind", isBare ? "" : kind),
    element("span", "state"),
  );
  name.title = node.name;
  name.style.setProperty("--depth", showsPath ? 0 : node.depth);
  return Object.assign(element("div", "row node", name), { role: "treeitem", ariaLevel: node.depth + 1 });
}

function makeValueRow({ name, node }) {
  const parts = [element("span", "index", String(node?.index ?? "")), element("span", "label", name)];
  const row = element("div", "row value", element("div", "name", ...parts, element("span", "kind"), element("span", "reading")));
  return Object.assign(row, { role: "treeitem", ariaLevel: 1 });
}

