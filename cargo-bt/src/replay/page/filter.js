// Chooses nodes by what the reader typed. `filter.rs` follows the same rules.

/** Gives a test for a node. */
function parseFilter(typed) {
  const text = typed.toLowerCase();
  const wordsIn = (text) => text.split(/\s+/).filter(Boolean);
  const isUnwanted = (word) => word.length > 1 && word.startsWith("-");
  const pasted = pastedIndex(wordsIn(text));
  const groups = pasted ? [[pasted]] : text.split("|").map(wordsIn);
  const unwanted = groups.flat().filter(isUnwanted).map((word) => word.slice(1));
  const choices = groups.map((words) => words.filter((word) => !isUnwanted(word))).filter((words) => words.length);
  return (node) => {
    const name = `#${node.index} ${node.name}`.toLowerCase();
    const has = (word) => hasWord(name, word);
    return !unwanted.some(has) && (!choices.length || choices.some((words) => words.every(has)));
  };
}

/** The `#3` of a line of the text replay, with or without its time and verb. */
function pastedIndex(words) {
  const isIndex = (word) => /^#\d+$/.test(word);
  if (words[1] === "s" && isIndex(words[3])) return words[3];
  return isIndex(words[0]) && /^[^|-]/.test(words[1] ?? "") ? words[0] : undefined;
}

/** A number does not match the start of a longer one, so `Arm1` is not in `Arm10`. */
function hasWord(name, word) {
  const afterEach = name.split(word).slice(1);
  return afterEach.some((after) => !(/\d$/.test(word) && /^\d/.test(after)));
}

