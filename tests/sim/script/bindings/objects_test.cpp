#include "sim/script/bindings/objects.h"

#include "sim/base/text_file.h"
#include "tests/sim/script/scripted.h"

namespace levelsim::script {
namespace {

TEST_F(Scripted, AMistakeInACallHasItsLineAndCause) {
  for (const auto& [story, expected] : std::initializer_list<ScriptCase>{
           {"sim.wait('1s')", "sim.wait(...) needs a colon: write sim:wait(...)"},
           {"p.stop()", "player.stop(...) needs a colon"},
           {"sim:wiat('1s')", "sim has no method or field 'wiat'; did you mean 'wait'?"},
           {"p.score = 1", "cannot set a field of player"},
           {"sim:wait()", "sim:wait: 'duration' is missing"},
           {"sim:wait(5)", "sim:wait: 'duration' must be a duration with its unit, as \"300ms\", not 5"},
           {"sim:wait('5')", "sim:wait: duration: '5' has no unit"},
           {"sim:wait('1s', 2)", "sim:wait: too many arguments; it takes (duration)"},
           {"sim:wait_until(true)", "sim:wait_until: 'predicate' must be a function, not true"},
           {"sim:state('caev')", "sim:state: unknown scene 'caev'; did you mean 'cave'?"},
           {"sim:transition('two')", "sim:transition: unknown level 'two'"},
           {"sim:enable_volume('mouht')", "unknown volume 'mouht'; did you mean 'mouth'?"},
           {"p:pick_up('kye')", "unknown object 'kye'; did you mean 'key'?"},
           {"sim:wait_for('streamign')", "unknown participant 'streamign'; did you mean 'streaming'?"},
           {"sim:on('phases', print)", "unknown signal 'phases'; did you mean 'phase'?"},
           {"sim:roam({actions = {'wlak'}})", "unknown action 'wlak'; did you mean 'walk'?"},
           {"sim:roam({actions = {}})", "'actions' is empty"},
           {"sim:join('p1')", "sim:join: a player called 'p1' has already joined"},
           {"sim:join('')", "'name' must be one line"},
           {"sim:join('q', {sped = 1})", "unknown option 'sped'; did you mean 'speed'?"},
           {"sim:join('q', {10, 10})", "'options' must have only names as keys"},
           {"sim:join('host', {remote = true})", "the name 'host' is levelsim's own"},
           {"sim:join('q', {platform = 'ps4', remote = false})", "'platform' is for a remote player"},
           {"p:kick()", "this player is on the host"},
           {"sim:roam{actions = 'kick'}", "need a remote player"},
           {"p:walk_to({1})", "'where' must have two or three coordinates"},
           {"p:walk_to({1, 0/0})", "'y' must be a number from"},
           {"p:walk_to(1, 2)", "'where' must be a scene's name or a point"},
           {"p:walk_to('attic')", "player:walk_to: scene 'attic' has no bounds"},
           {"sim:int(2, 1)", "'high' must be a whole number of at least 2, not 1"},
           {"sim:pick({})", "'list' is empty"},
           {"sim:pick({1, nil, 3})", "'list' must be a plain list"},
           {"sim:chance(50)", "'probability' must be a number from 0 to 1, not 50"},
           {"sim:check(true)", "'name' is missing"},
           {"sim:set_state('hall', 'k', {})", "'value' must be a string, a finite number or a boolean"},
           {"sim:participant('d', {restart_pre = '1s'})",
            "unknown phase 'restart_pre'; did you mean 'restart.pre'?"},
           {"sim:participant('d', {boot = 1})", "'boot' must be a function or a duration"},
           {"sim:participant('d', {boot = {'1s', wiat = false}})",
            "'boot' must be written {function or duration, wait"},
           {"sim:participant('d', {}, {state = function() return _G end})",
            "state function returned, 'state' holds itself"},
           {"sim:participant('d', {}, {state = function() return p end})",
            "state function returned, 'state' must be"},
           {"sim:wait_until(function() sim:wait('1s') end)",
            "may only read the game's state, and this call suspends"},
           {"sim:wait_until(function() sim:restart() end)",
            "may only read the game's state, and this call changes the game"},
           {"table.sort({1, 2}, function() sim:wait('1s') end)",
            "this call suspends, which is not possible inside"},
           {"error({})", "an error was raised with a table value"},
       }) {
    EXPECT_THAT(outcome(std::string("local p = sim:join('p1')\n") + story),
                testing::AllOf(testing::StartsWith("s.lua:2: "), testing::HasSubstr(expected)))
        << story;
  }
}

TEST_F(Scripted, AMistakeCanBeCaughtAndTheTaskGoesOn) {
  EXPECT_EQ(outcome("same(pcall(sim.wait, sim, 'soon'), false) sim:wait('1s') sim:check(false, 'went on')"),
            "assertion went on");
}

// Each as "sim:wait(duration)" or "player.name".
std::vector<std::string> bound_members() {
  std::vector<std::string> signatures;
  for (const ObjectKind kind : all_of<ObjectKind>()) {
    for (const Member* member : members_of(kind)) {
      std::string parameters;
      for (const std::string_view name : member->parameters) {
        if (!name.empty()) parameters.append(parameters.empty() ? "" : ", ").append(name);
      }
      const bool is_field = member->effect == Effect::field;
      std::string& signature = signatures.emplace_back(name_of(kind));
      signature.append(is_field ? "." : ":").append(member->name);
      if (!is_field) signature.append("(").append(parameters).append(")");
    }
  }
  return signatures;
}

TEST(Annotations, ListExactlyWhatIsBound) {
  std::istringstream text(read_text_file(LEVELSIM_ROOT "/sim/script/lua/levelsim.lua"));
  std::vector<std::string> declared, fields;
  for (std::string line; std::getline(text, line);) {
    std::string first, second;
    std::istringstream(line) >> first >> second;
    if (first == "function") declared.push_back(line.substr(first.size() + 1, line.find(')') - first.size()));
    if (first == "---@class") fields.clear();
    if (first == "---@field") fields.push_back("." + second);
    if (first != "local") continue;
    for (const std::string& field : fields) declared.push_back(second + field);
  }
  EXPECT_THAT(declared, testing::UnorderedElementsAreArray(bound_members()));
}

TEST(Annotations, TheManualNamesEveryCall) {
  const std::string manual = read_text_file(LEVELSIM_ROOT "/docs/reference/lua.md");
  for (const std::string& signature : bound_members()) {
    const std::string start =
        "`" + signature.substr(0, signature.find('(')) + (signature.ends_with(')') ? "(" : "`");
    EXPECT_NE(manual.find(start), std::string::npos) << signature;
  }
}

}  // namespace
}  // namespace levelsim::script
