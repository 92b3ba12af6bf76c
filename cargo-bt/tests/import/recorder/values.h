// The types of ports and keys: how a trace shows their values, and how they are drawn at random.
#pragma once

#include <cmath>
#include <deque>
#include <random>

using Text = std::string;
using Millis = std::chrono::milliseconds;
template <class T>
using Queue = std::shared_ptr<std::deque<T>>;

inline std::mt19937 random_source;
/// The texts that the trees compare with.
inline std::vector<Text> words;

inline int below(int limit) { return random_source() % limit; }

/// As `canonical` in the replayer.
inline Text canonical(Text text) {
  if (text == "true" || text == "True" || text == "TRUE") return "1";
  if (text == "false" || text == "False" || text == "FALSE") return "0";
  char* end;
  const double number = strtod(text.c_str(), &end);
  if (!text.empty() && !*end && text.find_first_of(" \t\nxX") == Text::npos) {
    if (std::isnan(number)) return "NaN";
    if (std::isinf(number)) return number < 0 ? "-inf" : "inf";
    char digits[400];
    snprintf(digits, sizeof digits, "%.4f", number);
    text = digits;
    text.erase(text.find_last_not_of('0') + 1);
    if (text.back() == '.') text.pop_back();
    return text == "-0" ? "0" : text;
  }
  for (char& c : text) {
    if (c == '\n' || c == '\t') c = ' ';
  }
  return text;
}

inline Text show(const Text& text) { return canonical(text); }
inline Text show(Millis time) { return std::to_string(time.count()); }
template <class T, class = std::enable_if_t<std::is_arithmetic_v<T>>>
Text show(T number) { return canonical(std::to_string(number)); }
template <class T>
Text show(const std::vector<T>& items) {
  Text text;
  for (const T& item : items) text += show(item) + ";";
  return text;
}
template <class T>
Text show(const Queue<T>& queue) { return show(std::vector<T>(queue->begin(), queue->end())); }

template <class T>
void draw(T& number) { number = T(below(4)); }
inline void draw(bool& value) { value = below(2); }
inline void draw(float& number) { number = below(12) * 0.5f; }
inline void draw(double& number) { number = below(12) * 0.5; }
inline void draw(Text& text) {
  text = words.empty() || below(5) == 0 ? "v" + std::to_string(below(9)) : words[below(words.size())];
}
template <class T>
void draw(std::vector<T>& items) {
  items.resize(1 + below(3));
  for (T& item : items) draw(item);
}
template <class T>
void draw(Queue<T>& queue) {
  std::vector<T> items;
  draw(items);
  queue = std::make_shared<std::deque<T>>(items.begin(), items.end());
}

/// Calls `use` with a value of the type that has this name. Any other type is held as its text.
template <class Use>
void withType(const Text& name, Use use) {
  if (name == "bool") use(bool());
  else if (name == "i32") use(int());
  else if (name == "i64") use(int64_t());
  else if (name == "u8") use(uint8_t());
  else if (name == "u16") use(uint16_t());
  else if (name == "u32") use(unsigned());
  else if (name == "u64") use(uint64_t());
  else if (name == "f32") use(float());
  else if (name == "f64") use(double());
#ifndef VERSION_3
  else if (name == "Duration") use(Millis());
  else if (name == "Queue<i32>") use(Queue<int>());
  else if (name == "Queue<f64>") use(Queue<double>());
  else if (name == "Queue<Text>") use(Queue<Text>());
  else if (name == "Vector<f64>") use(std::vector<double>());
#endif
  else use(Text());
}

#ifndef VERSION_3
template <>
inline Millis BT::convertFromString<Millis>(BT::StringView text) {
  return Millis(BT::convertFromString<uint64_t>(text));
}
#else
#define CONVERT_FROM_STRING(T)                                \
  template <>                                                 \
  inline T BT::convertFromString<T>(BT::StringView text) {    \
    return T(BT::convertFromString<unsigned>(text));          \
  }
CONVERT_FROM_STRING(uint8_t)
CONVERT_FROM_STRING(uint16_t)
#endif
