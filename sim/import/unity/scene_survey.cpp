#include "sim/import/unity/scene_survey.h"

#include "sim/import/shared/names.h"

namespace levelsim::unity {
namespace {

bool has_player_tag(const Part& part) {
  return part.kind == Part::Kind::game_object && part.values()["m_TagString"].text == "Player";
}

bool makes_an_actor(const Part& part) {
  if (part.type == "CharacterController" || part.type == "Rigidbody") return true;
  // A composite collider, as tilemaps have, needs a static body.
  return part.type == "Rigidbody2D" ? part.values()["m_BodyType"].text != "2" : has_player_tag(part);
}

// The tag is also given to a player's parts, so only names can show that there are several.
int count_players(const PlacedObjects& objects) {
  int named = 0;
  bool any_tagged = false;
  for (std::size_t index = 0; index < objects.hierarchy().parts.size(); ++index) {
    const Part& part = objects[index];
    if (part.kind != Part::Kind::game_object || !objects.is_in_actor(index)) continue;
    const std::size_t above = objects[part.parent].parent;
    if (above != Part::none && objects.is_in_actor(above)) continue;
    any_tagged = any_tagged || has_player_tag(part);
    if (names_a_player(part.values()["m_Name"].text)) ++named;
  }
  return std::max(named, any_tagged ? 1 : 0);
}

}  // namespace

PlacedObjects::PlacedObjects(Hierarchy hierarchy) : hierarchy_(std::move(hierarchy)) {
  std::vector<Part>& parts = hierarchy_.parts;
  const std::vector<std::size_t> order = parents_first(parts);
  children_.resize(parts.size());
  poses_.resize(parts.size());
  in_actor_.resize(parts.size());
  for (const Part& part : parts) {
    if (!makes_an_actor(part)) continue;
    std::size_t transform = part.parent;
    while (transform != Part::none && parts[transform].kind != Part::Kind::transform)
      transform = parts[transform].parent;
    if (transform != Part::none) in_actor_[transform] = true;
  }
  for (const std::size_t index : order) {
    const Part& part = parts[index];
    const Affine own = part.kind == Part::Kind::transform ? part.content->transform() : Affine{};
    poses_[index] = part.parent == Part::none ? own : poses_[part.parent] * own;
    if (part.parent == Part::none) continue;
    children_[part.parent].push_back(index);
    in_actor_[index] = in_actor_[index] || in_actor_[part.parent];
  }
}

SceneSurvey survey_scene(const PlacedObjects& objects,
                         const std::function<std::optional<Box>(std::string_view guid)>& terrain_of) {
  SceneSurvey survey{.players = count_players(objects)};
  for (std::size_t index = 0; index < objects.hierarchy().parts.size(); ++index) {
    const Part& part = objects[index];
    const Content& content = *part.content;
    if (content.counts.colliders > 0) survey.flat_colliders += content.flatness;
    if (objects.is_in_actor(index)) continue;
    const bool is_solid =
        content.counts.colliders > 0 && !survey.has_ground && part.values()["m_IsTrigger"].text != "1";
    survey.has_ground = survey.has_ground || is_solid || part.type == "Terrain" ||
                        (part.type == "Tilemap" && content.extent.has_shapes());
    survey.has_scenery = survey.has_scenery || (content.extent.has_shapes() && content.counts.colliders == 0);
    if (part.type != "Terrain") continue;
    const Value values = part.values();
    // A terrain is neither turned nor scaled with its transform.
    if (const std::optional<Box> box = terrain_of(values["m_TerrainData"].reference().guid))
      survey.terrains.cover(box->moved(objects.pose_of(index).origin));
  }
  return survey;
}

}  // namespace levelsim::unity
