#pragma once

#include <functional>
#include <memory>
#include <string>
#include <vector>

namespace CLI {  // NOLINT(readability-identifier-naming)
class App;
}

namespace levelsim::cli {

using Setter = std::function<void(const std::string&)>;

inline Setter into(std::string& target) {
  return [&target](const std::string& value) { target = value; };
}

// Declares one command's arguments. A name without dashes is that of a positional one.
class Arguments {
 public:
  Arguments(CLI::App& app, const std::string& program) : app_(app), program_(program) {}

  // The command's options, which last until it has been carried out.
  template <class Options>
  Options& keep() {
    const auto options = std::make_shared<Options>();
    kept_.push_back(options);
    return *options;
  }
  // As the user typed it.
  const std::string& program() const { return program_; }

  // Each takes exactly one word each time it is given.
  void value(const std::string& name, const std::string& type, const std::string& help, const Setter& set);
  void repeated(const std::string& name, const std::string& type, const std::string& help, const Setter& set);
  // All the positional words.
  void list(const std::string& name, const std::string& help, std::vector<std::string>& words);
  void flag(const std::string& name, const std::string& help, bool& target, bool value = true);

 private:
  CLI::App& app_;
  const std::string& program_;
  std::vector<std::shared_ptr<void>> kept_;
};

// Returns the exit status.
using Work = std::function<int()>;

struct Subcommand {
  int place;  // in the list that --help prints
  std::string name, help, example;
  std::vector<std::string> required;
  Work (*declare)(Arguments& arguments);
};

// Each file in commands/ has one of these at namespace scope.
struct Registration {
  explicit Registration(Subcommand command);
};

int carry_out(int argc, char** argv);

}  // namespace levelsim::cli
