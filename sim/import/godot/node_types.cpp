#include "sim/import/godot/node_types.h"

#include <algorithm>

namespace levelsim::godot {
namespace {

using TypeNames = std::initializer_list<std::string_view>;

std::string_view without_dimension(std::string_view type) {
  return type.ends_with("2D") || type.ends_with("3D") ? type.substr(0, type.size() - 2) : type;
}

bool is_among(std::string_view type, TypeNames names) { return std::ranges::count(names, type) != 0; }

bool ends_with_any(std::string_view type, TypeNames endings) {
  return std::ranges::any_of(endings, [&](std::string_view ending) { return type.ends_with(ending); });
}

}  // namespace

NodeKind kind_of_type(std::string_view type) {
  if (type.starts_with("NavigationAgent") || ends_with_any(type, {"Viewport", "Window", "Dialog"}) ||
      is_among(type,
               {"Node", "Timer", "Tween", "AnimationPlayer", "AnimationTree", "AudioStreamPlayer",
                "WorldEnvironment", "CanvasLayer", "ParallaxBackground", "HTTPRequest", "ResourcePreloader",
                "MultiplayerSpawner", "MultiplayerSynchronizer", "ShaderGlobalsOverride"}))
    return NodeKind::plain;
  if (type.ends_with("2D") || type.starts_with("TileMap") ||
      is_among(type, {"Sprite", "AnimatedSprite", "YSort", "CanvasGroup", "CanvasModulate", "ParallaxLayer",
                      "BackBufferCopy", "TouchScreenButton"}))
    return NodeKind::flat;
  if (ends_with_any(type, {"3D", "Body", "MeshInstance"}) || type.starts_with("CSG") ||
      is_among(type, {"Spatial", "GridMap", "CollisionShape", "CollisionPolygon", "Area", "Path",
                      "PathFollow", "Navigation", "Room", "Skeleton", "BoneAttachment"}))
    return NodeKind::solid;
  const bool is_control =
      ends_with_any(type, {"Control", "Container", "Button", "Rect", "Label", "Panel", "Bar"});
  return is_control ? NodeKind::control : NodeKind::unknown;
}

Counts counts_of_type(std::string_view type) {
  return {.objects = 1,
          .colliders = is_collision_shape(type) ? 1 : 0,
          .bodies = is_among(without_dimension(type), {"RigidBody", "VehicleBody"}) ? 1 : 0};
}

bool is_backdrop(std::string_view type) {
  return type == "CanvasLayer" || type.starts_with("Parallax") || type.starts_with("Camera") ||
         type.starts_with("DirectionalLight");
}

bool is_area(std::string_view type) { return without_dimension(type) == "Area"; }

bool is_collision_shape(std::string_view type) {
  return is_among(without_dimension(type), {"CollisionShape", "CollisionPolygon"});
}

bool is_moving_body(std::string_view type) {
  return is_among(without_dimension(type), {"CharacterBody", "KinematicBody", "RigidBody", "VehicleBody"});
}

}  // namespace levelsim::godot
