// fuzz_inputs TARGET CORPUS [libFuzzer's arguments]. If CORPUS is a folder, the seeds are added to it.

#include <algorithm>
#include <csignal>
#include <cstdlib>
#include <filesystem>
#include <fstream>
#include <iostream>

#include "mutation.h"
#include "sim/base/input_error.h"
#include "targets.h"

namespace {
const levelsim::fuzz::Target* chosen_target = nullptr;
}

extern "C" int LLVMFuzzerInitialize(int* count, char*** arguments) {
  using namespace levelsim::fuzz;
  char** words = *arguments;
  const std::string_view name = *count > 2 ? words[1] : "";
  const auto found = std::ranges::find(targets(), name, &Target::name);
  if (found == targets().end()) {
    std::cerr << "Usage: fuzz_inputs TARGET FOLDER|FILE...\nTargets:";
    for (const Target& target : targets()) std::cerr << ' ' << target.name;
    std::cerr << '\n';
    std::exit(2);
  }
  chosen_target = &*found;
  if (const std::filesystem::path corpus = words[2]; std::filesystem::is_directory(corpus)) {
    int number = 0;
    for (const std::string& seed : seeds_of(*found))
      std::ofstream(corpus / ("seed-" + std::to_string(++number)), std::ios::binary) << seed;
  }
  // libFuzzer takes SIGUSR1 as a request to finish, so `ulimit -S -t` ends a run in good order.
  static_cast<void>(std::signal(SIGXCPU, [](int /*number*/) { static_cast<void>(std::raise(SIGUSR1)); }));
  words[1] = words[0];
  ++*arguments;
  --*count;
  return 0;
}

extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* bytes, std::size_t size) {
  try {
    chosen_target->attempt({reinterpret_cast<const char*>(bytes), size});
  } catch (const levelsim::InputError&) {
    // A refusal is a right answer.
  }
  return 0;
}

// Weak, because the ordinary test program has this file but no libFuzzer.
extern "C" [[gnu::weak]] std::size_t LLVMFuzzerMutate(std::uint8_t* bytes, std::size_t size,
                                                      std::size_t room);

extern "C" std::size_t LLVMFuzzerCustomMutator(std::uint8_t* bytes, std::size_t size, std::size_t room,
                                               unsigned seed) {
  if (chosen_target->is_binary || seed % 3 == 0) return LLVMFuzzerMutate(bytes, size, room);
  std::string text(reinterpret_cast<const char*>(bytes), size);
  levelsim::fuzz::mutate_text(text, seed);
  return text.copy(reinterpret_cast<char*>(bytes), room);
}
