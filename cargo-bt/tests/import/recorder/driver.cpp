// Runs trees in BehaviorTree.CPP with random leaves, and prints a trace. `record` writes its input.
#ifdef VERSION_3
#include "behaviortree_cpp_v3/bt_factory.h"
#include "behaviortree_cpp_v3/decorators/timer_queue.h"
using Config = BT::NodeConfiguration;
#else
#include "behaviortree_cpp/bt_factory.h"
#include "behaviortree_cpp/decorators/loop_node.h"
#include "behaviortree_cpp/utils/timer_queue.h"
using Config = BT::NodeConfig;
#endif

#include <unistd.h>

#include <iostream>
#include <sstream>

#include "values.h"

using BT::NodeStatus;

struct Port { Text name, field, direction, type, declared, fallback; };
struct Model { Text id, name, kind; std::vector<Port> ports; };
/// `source` is `tree`, `host`, or the value of an enumerator.
struct Key { Text name, field, type, source; };
struct Root { Text id, name; };
struct Spec {
  std::vector<Model> models;
  std::vector<Key> keys;
  std::vector<Root> roots;
  std::vector<Text> files;
  int runs, ticks;
  bool has_on_halted;
};

/// The lines of the step that is under way.
std::ostringstream step;
int failure_percent, calls;
bool is_between_ticks;
constexpr int MAX_CALLS = 500;

void logCall(const char* event, const Model& model, BT::TreeNode& node) {
  if (++calls > MAX_CALLS) throw std::runtime_error("this tick may never end");
  step << event << '\t' << model.name;
  for (const Port& port : model.ports) {
    if (port.direction == "Output") continue;
    withType(port.type, [&](auto value) {
      if (node.getInput(port.name, value) && !show(value).empty()) step << '\t' << port.field << '=' << show(value);
    });
  }
}

void logHalt(const Model& model) { step << (is_between_ticks ? "timed out\t" : "halted\t") << model.name << '\n'; }

NodeStatus tickLeaf(const char* event, const Model& model, BT::TreeNode& node) {
  logCall(event, model, node);
  const int roll = below(100);
  const bool runs = model.kind == "Action" && roll >= 70;
  const auto status = roll < failure_percent ? NodeStatus::FAILURE : runs ? NodeStatus::RUNNING : NodeStatus::SUCCESS;
  step << "\t->\t" << BT::toStr(status);
  for (const Port& port : model.ports) {
    if (status != NodeStatus::SUCCESS || port.direction == "Input" || port.type == "generic") continue;
#ifdef VERSION_3
    // Such outputs would share the key with no name, and clash in the types that were guessed for them.
    const auto& outputs = node.config().output_ports;
    if (outputs.count(port.name) && outputs.at(port.name).empty()) continue;
#endif
    withType(port.type, [&](auto value) {
      draw(value);
      step << '\t' << port.field << '=' << show(value);
      (void)node.setOutput(port.name, value);
    });
  }
  step << '\n';
  return status;
}

template <class Base>
struct Scripted : Base {
  Scripted(const Text& name, const Config& config, const Model& model) : Base(name, config), model(model) {}
  const Model& model;
};

struct Action : Scripted<BT::StatefulActionNode> {
  using Scripted::Scripted;
  NodeStatus onStart() override { return tickLeaf("start", model, *this); }
  NodeStatus onRunning() override { return tickLeaf("resume", model, *this); }
  void onHalted() override { logHalt(model); }
};

struct Condition : Scripted<BT::ConditionNode> {
  using Scripted::Scripted;
  NodeStatus tick() override { return tickLeaf("start", model, *this); }
};

template <class Base>
struct Parent : Scripted<Base> {
  using Scripted<Base>::Scripted;
  bool is_running = false;
  virtual NodeStatus tickChildren() = 0;

  NodeStatus tick() override {
    if (!is_running) {
      logCall("enter", this->model, *this);
      step << '\n';
    }
    this->setStatus(NodeStatus::RUNNING);
    const NodeStatus status = tickChildren();
    is_running = status == NodeStatus::RUNNING;
    return status;
  }

  void halt() override {
    Base::halt();
    if (std::exchange(is_running, false)) logHalt(this->model);
  }
};

struct Decorator : Parent<BT::DecoratorNode> {
  using Parent::Parent;
  NodeStatus tickChildren() override { return child()->executeTick(); }
};

/// A sequence, to which a skip is a success.
struct Control : Parent<BT::ControlNode> {
  using Parent::Parent;
  size_t index = 0;

  NodeStatus tickChildren() override {
    for (index = is_running ? index : 0; index < childrenCount(); index++) {
      const NodeStatus status = children_nodes_[index]->executeTick();
      if (status == NodeStatus::RUNNING) return status;
      if (status == NodeStatus::FAILURE) break;
    }
    haltChildren();
    return index < childrenCount() ? NodeStatus::FAILURE : NodeStatus::SUCCESS;
  }
};

void registerModel(BT::BehaviorTreeFactory& factory, const Model& model) {
  BT::TreeNodeManifest manifest;
  manifest.registration_ID = model.id;
  manifest.type = BT::convertFromString<BT::NodeType>(model.kind);
  for (const Port& port : model.ports) {
    using Direction = BT::PortDirection;
    const auto direction = port.direction == "Input" ? Direction::INPUT : port.direction == "Output" ? Direction::OUTPUT : Direction::INOUT;
    BT::PortInfo info(direction);
    if (port.declared == "typed") {
      withType(port.type, [&](auto value) { info = BT::CreatePort<decltype(value)>(direction, "port").second; });
    }
    if (!port.fallback.empty()) info.setDefaultValue(port.fallback);
    manifest.ports.insert({port.name, info});
  }
  factory.registerBuilder(manifest, [&](const Text& name, const Config& config) -> std::unique_ptr<BT::TreeNode> {
    if (model.kind == "Action") return std::make_unique<Action>(name, config, model);
    if (model.kind == "Condition") return std::make_unique<Condition>(name, config, model);
    if (model.kind == "Decorator") return std::make_unique<Decorator>(name, config, model);
    return std::make_unique<Control>(name, config, model);
  });
}

/// The value of an entry, if there is one.
BT::Any* heldBy(BT::Blackboard& board, const Text& key) {
#ifdef VERSION_3
  return board.getAny(key);
#else
  const auto entry = board.getEntry(key);
  return entry ? &entry->value : nullptr;
#endif
}

std::map<Text, Text> shownKeys(const Spec& spec, BT::Blackboard& board) {
  std::map<Text, Text> shown;
  for (const Key& key : spec.keys) {
    const BT::Any* held = heldBy(board, key.name);
    Text& text = shown[key.field] = "?";
    if (!held || held->empty()) continue;
    withType(key.type, [&](auto value) {
      using T = decltype(value);
      text = held->type() == typeid(T) && !std::is_arithmetic_v<T> ? show(held->cast<T>()) : show(held->cast<Text>());
    });
  }
  return shown;
}

/// In one run of five, some keys are not set before the first tick.
void setKeys(const Spec& spec, BT::Blackboard& board, int run, bool is_first) {
  for (const Key& key : spec.keys) {
    if (key.source == "host" && (is_first ? run % 5 != 4 || below(4) : below(6) == 0)) {
      withType(key.type, [&](auto value) {
        draw(value);
        // An entry that a port has made may have another type, which `set` would refuse.
        if (BT::Any* held = heldBy(board, key.name)) {
          *held = BT::Any(value);
#ifndef VERSION_3
          board.getEntry(key.name)->sequence_id++;
#endif
        } else {
          board.set(key.name, value);
        }
        step << '\t' << key.field << '=' << show(value);
      });
    } else if (is_first && isdigit(key.source[0])) {
      step << '\t' << key.field << '=' << key.source;
    }
  }
}

/// Every other run asks for a plain `halt`, where that is to do the same.
void halt(const Spec& spec, BT::Tree& tree, int run) {
  const bool is_plain = run % 2 && !spec.has_on_halted && tree.rootNode()->status() == NodeStatus::RUNNING;
  step << (is_plain ? "halt\n" : "halt_tree\n");
  tree.haltTree();
}

NodeStatus tick(BT::Tree& tree, long time) {
  is_between_ticks = true;
  BT::TraceClock::advanceTo(time);
  is_between_ticks = false;
#ifdef VERSION_3
  return tree.tickRoot();
#else
  return tree.tickExactlyOnce();
#endif
}

void record(const Spec& spec, BT::BehaviorTreeFactory& factory, const Root& root, int run, FILE* out) {
  random_source.seed(run);
  failure_percent = std::array{2, 10, 25, 45}[run % 4];
  BT::TraceClock::now = 0;
  const auto board = BT::Blackboard::create();
#ifdef VERSION_3_5
  BT::Tree tree = factory.createTreeFromFile(spec.files.back(), board);
#else
  BT::Tree tree = factory.createTree(root.id, board);
#endif
  fprintf(out, "run\t%s\n", root.name.c_str());
  for (int count = 0; count < spec.ticks; count++) {
    step.str("");
    calls = 0;
    const bool halts = count > 0 && below(14) == 0;
    const long time = BT::TraceClock::now + std::array{0, 10, 10, 100, 1000, 5000}[below(6)];
    if (!halts) {
      step << "tick\t" << time;
      setKeys(spec, *board, run, count == 0);
      step << '\n';
    }
    const auto before = shownKeys(spec, *board);
    try {
      const NodeStatus status = halts ? (halt(spec, tree, run), NodeStatus::IDLE) : tick(tree, time);
      step << BT::toStr(status);
    } catch (const std::exception& error) {
      const Text lines = step.str();
      const char* end = lines.back() == '\n' ? "" : "\n";
      if (calls <= MAX_CALLS) fprintf(out, "%s%sTHROW\t->\t%s\n", lines.c_str(), end, canonical(error.what()).c_str());
      // Its destructor would halt it, and that may throw again.
      new BT::Tree(std::move(tree));
      BT::TraceClock::timers.clear();
      return;
    }
    for (const auto& [field, value] : shownKeys(spec, *board)) {
      if (value != before.at(field)) step << '\t' << field << '=' << value;
    }
    fprintf(out, "%s\n", step.str().c_str());
  }
  new BT::Tree(std::move(tree));
  BT::TraceClock::timers.clear();
}

Spec readSpec() {
  Spec spec;
  for (Text line; getline(std::cin, line);) {
    std::vector<Text> f;
    std::istringstream fields(line + '\t');
    for (Text field; getline(fields, field, '\t');) f.push_back(field);
    if (f[0] == "node") spec.models.push_back({f[1], f[2], f[3], {}});
    if (f[0] == "port") spec.models.back().ports.push_back({f[1], f[2], f[3], f[4], f[5], f[6]});
    if (f[0] == "key") spec.keys.push_back({f[1], f[2], f[3], f[4]});
    if (f[0] == "tree") spec.roots.push_back({f[1], f[2]});
    if (f[0] == "file") spec.files.push_back(f[1]);
    if (f[0] == "word") words.push_back(f[1]);
    if (f[0] == "runs") std::tie(spec.runs, spec.ticks) = std::pair(stoi(f[1]), stoi(f[2]));
    if (f[0] == "has") spec.has_on_halted = f[1] == "True";
  }
  return spec;
}

int main() {
  // The library prints to standard output.
  FILE* out = fdopen(dup(STDOUT_FILENO), "w");
  dup2(STDERR_FILENO, STDOUT_FILENO);
  const Spec spec = readSpec();
  try {
    BT::BehaviorTreeFactory factory;
    for (const Model& model : spec.models) registerModel(factory, model);
#ifndef VERSION_3
    for (const Key& key : spec.keys) {
      if (isdigit(key.source[0])) factory.registerScriptingEnum(key.name, stoi(key.source));
    }
#endif
#ifndef VERSION_3_5
    for (const Text& file : spec.files) factory.registerBehaviorTreeFromFile(file);
#endif
    for (const Root& root : spec.roots) {
      for (int run = 0; run < spec.runs; run++) record(spec, factory, root, run, out);
    }
  } catch (const std::exception& error) {
    std::cerr << '\n' << canonical(error.what()) << '\n';
    return 1;
  }
}
