#include "sim/import/unreal/package/actors.h"

#include <fmt/core.h>

#include <numbers>
#include <set>

#include "sim/base/input_error.h"

namespace levelsim::unreal {
namespace {

constexpr int deepest_attachment = 64;  // a damaged file's parents may form a ring

bool has_part(std::string_view name, std::initializer_list<std::string_view> parts) {
  return std::ranges::any_of(parts, [&](std::string_view part) { return name.find(part) != name.npos; });
}

bool is_sky(std::string_view name) {
  return has_part(
      name, {"SkySphere", "Sky_Sphere", "SkyDome", "Skydome", "SkyBox", "Skybox", "SunSky", "HDRIBackdrop"});
}

bool is_global_class(std::string_view name) {
  return is_sky(name) ||
         has_part(name, {"DirectionalLight", "SkyLight", "SkyAtmosphere", "AtmosphericFog", "HeightFog",
                         "VolumetricCloud", "PostProcessVolume", "Lightmass", "NavData", "NavMesh",
                         "LevelBounds", "WorldSettings", "WorldDataLayers", "WorldPartition"});
}

// A Rotator's pitch, yaw and roll are in degrees. Roll applies first and yaw last.
Affine turn_of(Point rotator) {
  const auto about = [](int axis, double degrees) {
    const double half = std::fmod(degrees, 360) * std::numbers::pi / 360;
    std::array<double, 4> quaternion{0, 0, 0, std::cos(half)};
    quaternion[static_cast<std::size_t>(axis)] = std::sin(half);
    return Affine::of({}, quaternion, {1, 1, 1});
  };
  return about(2, rotator.y) * about(1, -rotator.x) * about(0, -rotator.z);
}

Usage usage_named(std::string_view name) {
  if (name == "SVB_Loading") return Usage::load;
  if (name == "SVB_VisibilityBlockingOnLoad") return Usage::block_and_show;
  if (name == "SVB_BlockingOnLoad") return Usage::block;
  return name == "SVB_LoadingNotVisible" ? Usage::load_hidden : Usage::load_and_show;
}

class ActorReader {
 public:
  ActorReader(const Package& package, const MeshBounds& mesh_bounds)
      : package_(package), mesh_bounds_(mesh_bounds) {
    for (const PackageObject& object : package.exports()) {
      // The editor's icons and arrows are left out of a game.
      const bool is_component =
          has_part(object.class_name, {"Component"}) || object.class_name.ends_with("_C");
      if (is_component &&
          !has_part(object.class_name, {"BillboardComponent", "ArrowComponent", "DrawFrustum"}))
        components_.emplace(object.outer, &object);
    }
  }

  Actor read(const PackageObject& object) {
    const Properties properties(package_, &object);
    Actor actor{.name = object.name,
                .label = properties.text("ActorLabel"),
                .class_name = object.class_name,
                .counts = {.objects = 1, .scripts = is_script(object) ? 1 : 0},
                .is_global = is_global_class(object.class_name),
                .grid = properties.text("RuntimeGrid"),
                .texts = properties.texts({"ActorLabel", "FolderPath", "RuntimeGrid", "WorldAsset", "Layers",
                                           "Tags", "StreamingLevelNames"})};
    if (const PackageObject* root = properties.object("RootComponent");
        root != nullptr && root->is_export()) {
      const Placed& placed = place(*root, 0);
      actor.transform = placed.transform;
      actor.attached_to = placed.attached_to;
    }
    actor.is_spatial =
        actor.transform &&
        properties.flag("bIsSpatiallyLoaded", !actor.is_global && object.class_name != "PlayerStart");
    // A packed level actor names a map too, but holds that map's meshes itself.
    if (has_part(object.class_name, {"LevelInstance"}) && !has_part(object.class_name, {"Packed"}))
      actor.instance = properties.text("WorldAsset");
    if (object.class_name == "LevelStreamingVolume") {
      actor.volume = {hulls_of(properties.object("BrushComponent")),
                      usage_named(properties.text("StreamingUsage")), properties.flag("bDisabled"),
                      properties.flag("bEditorPreVisOnly")};
    }
    for (auto [at, end] = components_.equal_range(object.self); at != end; ++at)
      add_component(*at->second, actor);
    return actor;
  }

 private:
  struct Placed {
    Affine transform;
    std::string attached_to;
  };

  // The class that a Blueprint compiles to ends in _C.
  static bool is_script(const PackageObject& object) { return object.class_name.ends_with("_C"); }

  const Placed& place(const PackageObject& component, int depth) {
    if (const auto known = placed_.find(component.self); known != placed_.end()) return known->second;
    // Entered first, so that no component is decoded twice, even if it is damaged.
    Placed& placed = placed_[component.self];
    const Properties properties(package_, &component);
    const Affine scaled = Affine::of({}, {0, 0, 0, 1}, properties.point("RelativeScale3D", {1, 1, 1}));
    Affine own = turn_of(properties.point("RelativeRotation")) * scaled;
    own.origin = properties.point("RelativeLocation");
    const PackageObject* parent = properties.object("AttachParent");
    if (parent == nullptr || depth == deepest_attachment) return placed = {own};
    if (!parent->is_export()) {
      const PackageObject* owner = package_.find(parent->outer);
      return placed = {own, owner != nullptr ? owner->name : ""};
    }
    const Placed above = place(*parent, depth + 1);
    placed = {above.transform * own, above.attached_to};
    if (properties.flag("bAbsoluteLocation")) placed.transform.origin = own.origin;
    if (properties.flag("bAbsoluteRotation") && properties.flag("bAbsoluteScale"))
      placed.transform.axes = own.axes;
    return placed;
  }

  // The builder of a brush may be absent or stale, so its shape is taken from its collision.
  std::vector<std::vector<Point>> hulls_of(const PackageObject* brush) {
    if (brush == nullptr || !brush->is_export() || !brushes_.insert(brush->self).second) return {};
    const PackageObject* body = Properties(package_, brush).object("BrushBodySetup");
    if (body == nullptr || !brushes_.insert(body->self).second) return {};
    const Affine transform = place(*brush, 0).transform;
    std::vector<std::vector<Point>> hulls;
    for (const Properties& element : Properties(package_, body).fields("AggGeom").structs("ConvexElems")) {
      std::vector<Point>& hull = hulls.emplace_back(element.points("VertexData"));
      for (Point& point : hull) point = transform(point);
    }
    return hulls;
  }

  void add_component(const PackageObject& component, Actor& actor) {
    actor.counts = actor.counts + Counts{.objects = 1, .scripts = is_script(component) ? 1 : 0};
    const std::string& kind = component.class_name;
    if (kind == "BrushComponent") {
      actor.counts.colliders += has_part(actor.class_name, {"Blocking", "Trigger"}) ? 1 : 0;
      if (actor.class_name != "Brush" && actor.class_name != "BlockingVolume") return;
      for (const std::vector<Point>& hull : hulls_of(&component)) {
        for (const Point point : hull) actor.solid.cover(point);
      }
    } else if (kind == "LandscapeComponent") {
      ++actor.counts.colliders;
      cover(component, Properties(package_, &component).box("CachedLocalBox"), actor);
    } else if (has_part(kind, {"MeshComponent", "BoxComponent", "SphereComponent", "CapsuleComponent"})) {
      add_collider(component, actor);
    }
  }

  void add_collider(const PackageObject& component, Actor& actor) {
    const Properties properties(package_, &component), body = properties.fields("BodyInstance");
    const PackageObject* mesh = properties.object("StaticMesh");
    actor.is_global = actor.is_global || (mesh != nullptr && is_sky(mesh->name));
    if (actor.is_global || body.text("CollisionEnabled") == "NoCollision" ||
        body.text("CollisionProfileName") == "NoCollision")
      return;
    ++actor.counts.colliders;
    actor.counts.bodies += body.flag("bSimulatePhysics") ? 1 : 0;
    // The places of instanced meshes, such as foliage, are not among the properties.
    if (has_part(component.class_name, {"MeshComponent"}) && !has_part(component.class_name, {"Instanced"}))
      cover(component, mesh != nullptr ? mesh_bounds_(package_.package_of(mesh->self)) : std::nullopt, actor);
  }

  void cover(const PackageObject& component, const std::optional<Box>& shape, Actor& actor) {
    Extent own;
    own.cover(shape.value_or(Box{}));
    actor.solid.add(own, place(component, 0).transform);
  }

  const Package& package_;
  const MeshBounds& mesh_bounds_;
  std::multimap<ObjectRef, const PackageObject*> components_;  // by their actor
  std::map<ObjectRef, Placed> placed_;
  std::set<ObjectRef> brushes_;  // those already read: a damaged file could give one to every actor
};

void move_actor(Actor& actor, const Affine& parent) {
  actor.transform = parent * *actor.transform;
  Extent moved;
  moved.add(actor.solid, parent);
  actor.solid = moved;
  if (!actor.volume) return;
  for (std::vector<Point>& hull : actor.volume->hulls) {
    for (Point& point : hull) point = parent(point);
  }
}

}  // namespace

std::vector<Actor> read_actors(const Package& package, std::span<const PackageObject* const> actors,
                               const MeshBounds& mesh_bounds, std::vector<std::string>& warnings) {
  ActorReader reader(package, mesh_bounds);
  std::vector<Actor> all;
  for (const PackageObject* object : actors) {
    try {
      all.push_back(reader.read(*object));
    } catch (const InputError& error) {
      warnings.push_back(fmt::format("{}; the actor '{}' counts as one object", error.what(), object->name));
      all.push_back({.name = object->name, .counts = {.objects = 1}, .is_spatial = false});
    }
  }
  return all;
}

const PackageObject* find_external_actor(const Package& package) {
  const auto actor = std::ranges::find_if(package.exports(), [&](const PackageObject& object) {
    const PackageObject* outer = package.find(object.outer);
    return outer != nullptr && !outer->is_export() && outer->name == "PersistentLevel";
  });
  return actor == package.exports().end() ? nullptr : &*actor;
}

void attach_actors(std::vector<Actor>& actors) {
  std::map<std::string_view, const Actor*> by_name;
  for (const Actor& actor : actors) {
    if (actor.transform) by_name.emplace(actor.name, &actor);
  }
  // Each moves by its parent's own transform, and takes over that parent's parent.
  for (Actor& actor : actors) {
    for (int depth = 0; depth < deepest_attachment && !actor.attached_to.empty(); ++depth) {
      const auto parent = by_name.find(actor.attached_to);
      if (parent == by_name.end() || parent->second == &actor) break;
      move_actor(actor, *parent->second->transform);
      actor.attached_to = parent->second->attached_to;
    }
    if (!actor.volume) continue;
    std::erase_if(actor.volume->hulls, [](const std::vector<Point>& hull) {
      return hull.empty() || !std::ranges::all_of(hull, is_in_range);
    });
  }
}

std::optional<Box> read_mesh_bounds(const Package& package) {
  const auto mesh = std::ranges::find(package.exports(), "StaticMesh", &PackageObject::class_name);
  if (mesh == package.exports().end()) return std::nullopt;
  const Properties bounds = Properties(package, &*mesh).fields("ExtendedBounds");
  if (!bounds.has("BoxExtent")) return std::nullopt;
  const Point centre = bounds.point("Origin"), half = bounds.point("BoxExtent");
  return Box{centre - half, centre + half};
}

}  // namespace levelsim::unreal
