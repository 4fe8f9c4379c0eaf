#include "sim/import/scenes/scripts.h"

#include "sim/import/scenes/scene_names.h"
#include "sim/import/shared/names.h"
#include "tests/sim/import/projects.h"

namespace levelsim {
namespace {

ScriptSummary csharp_script(std::string_view source) { return read_script(source, ScriptLanguage::csharp); }
ScriptSummary gd_script(std::string_view source) { return read_script(source, ScriptLanguage::gdscript); }

std::string texts_in(const ScriptSummary& script) {
  std::vector<std::string> texts;
  texts.reserve(script.texts.size());
  for (const ScriptText& text : script.texts) texts.push_back(text.text);
  std::string all = spaced(texts);
  std::ranges::replace(all, text_gap, '*');
  return all;
}

TEST(Scripts, CommentsAndComparisonsNameNothing) {
  EXPECT_EQ(texts_in(gd_script("go(\"a#1\") # it's \"b\"\n#go(\"c\")\nif x == \"d\": go('e')\nprint(\"f\")")),
            "a#1 e");
  EXPECT_EQ(texts_in(csharp_script(
                "Go(@\"a\\\"); // Go(\"b\");\n/* Go(\"c\");\n*/ Go(\"//d\"); UnloadScene(\"e\");")),
            "a\\ //d");
}

TEST(Scripts, ATextThatIsPutTogetherHasGaps) {
  EXPECT_EQ(texts_in(gd_script(
                "const DIR = 'res://c/'\nload(DIR + 'a' + str(x + 1) + '.tscn')\nload('c_%02d_%s' % p)")),
            "res://c/ res://c/a*.tscn c_*_*");
  EXPECT_EQ(texts_in(csharp_script("Go($\"Cell_{x}\", \"L\" + n.ToString() + \"P\");")), "Cell_* L*P");
}

TEST(Scripts, TheCallSaysWhatBecomesOfTheRunningScene) {
  EXPECT_EQ(csharp_script("SceneManager.LoadScene(next);").loading, Loading::replaces);
  EXPECT_EQ(csharp_script("SceneManager.LoadSceneAsync(next,\n LoadSceneMode.Additive);").loading,
            Loading::adds);
  EXPECT_EQ(
      csharp_script("SceneManager.LoadScene(a, LoadSceneMode.Additive); SceneManager.UnloadSceneAsync(b);")
          .loading,
      Loading::streams);
  EXPECT_EQ(csharp_script("SceneManager.LoadScene(next, mode);").loading, Loading::unknown);
  EXPECT_EQ(csharp_script("Streamer.LoadScene(next);").loading, Loading::unknown);
  EXPECT_EQ(csharp_script("GetTree().ChangeSceneToFile(next);").loading, Loading::replaces);
  EXPECT_EQ(gd_script("add_child(load(path).instantiate())").loading, Loading::adds);
  EXPECT_EQ(gd_script("get_parent().add_child(load(path).instantiate())").loading, Loading::unknown);
  EXPECT_EQ(gd_script("change_scene('res://menu.tscn')").loading, Loading::unknown)
      << "which says nothing of its fields";
}

TEST(Scripts, UnityLoadsByNumberAndByAnObjectsName) {
  const ScriptSummary script = csharp_script(
      "SceneManager.LoadScene(2); int own = SceneManager.GetActiveScene().buildIndex; "
      "SceneManager.LoadScene(own);"
      "int next = own + 1; SceneManager.LoadScene(next); SceneManager.LoadSceneAsync(gameObject.name);");
  ASSERT_EQ(script.indices.size(), 2U);
  EXPECT_EQ(script.indices[0].number, 2U);
  EXPECT_TRUE(script.indices[1].is_next);
  EXPECT_TRUE(script.loads_own_name);
}

TEST(Scripts, AScriptThatIsCutShortIsReadAsFarAsItGoes) {
  const std::string_view whole =
      "go('a'); enum E { A } var b: int = 1; /* x */ A.LoadSceneAsync(\"c\\\"\" + '''d''' + @\"e\", (f));";
  for (std::size_t length = 5; length <= whole.size(); ++length) {
    EXPECT_THAT(texts_in(csharp_script(whole.substr(0, length))), StartsWith("a"));
    EXPECT_THAT(texts_in(gd_script(whole.substr(0, length))), StartsWith("a"));
  }
}

TEST(SceneNames, ANameCountsOnlyWhole) {
  const SceneNames names(
      std::vector<std::string>{"Assets/Town.unity", "Assets/Town Hall.unity", "Assets/Inn.unity"});
  EXPECT_THAT(names.named_in("warp Inn 3 4"), ElementsAre("Assets/Inn.unity"));
  EXPECT_THAT(names.named_in("Town Hall:north"), ElementsAre("Assets/Town Hall.unity"));
  EXPECT_THAT(names.named_in("the Inner door"), ElementsAre());
  EXPECT_THAT(names.named_in("Meet me at the Inn."), ElementsAre());
  EXPECT_THAT(names.matching(std::string("Town ") + text_gap), ElementsAre("Assets/Town Hall.unity"));
  EXPECT_THAT(names.matching(text_gap + std::string(".unity")), ElementsAre());
}

TEST(SceneNames, AnNpcIsNoPlayer) {
  for (const char* name : {"Player", "PlayerStart", "player_2", "Player3D", "PLAYER SPAWN", "hero"})
    EXPECT_TRUE(names_a_player(name)) << name;
  for (const char* name : {"Lute Player", "AnimationPlayer", "PlayerHouse", "multiplayer"})
    EXPECT_FALSE(names_a_player(name)) << name;
}

}  // namespace
}  // namespace levelsim
