#include "players/volumes.h"

namespace levelsim::core {
namespace {

constexpr Holder volumes_holder{Holder::Kind::volumes};

}  // namespace

Volumes::Volumes(const Atlas& atlas)
    : atlas_(atlas), enabled_(atlas.world().volumes.size(), true), links_(atlas.summary().volume_links) {
  for (const VolumeId id : atlas.summary().disabled) enabled_[id] = false;
}

void Volumes::count_links(VolumeId volume, int change) {
  const Volume& description = atlas_.world().volumes[volume];
  if (!description.preview_only)
    links_[description.space] += change * static_cast<std::int64_t>(description.scenes.size());
}

bool Volumes::keeps(SceneId scene) const {
  const std::span<const VolumeId> volumes = atlas_.volumes(scene);
  const auto first = std::ranges::find_if(volumes, [&](VolumeId volume) { return is_enabled(volume); });
  return first == volumes.end() || atlas_.world().volumes[*first].usage == Usage::block;
}

void Volumes::note_wanted(const Volume& volume, Streaming& streaming, TickContext& context) const {
  if (!atlas_.world().engine.volumes_keep_scenes) return;
  for (const SceneId scene : volume.scenes) {
    if (keeps(scene)) streaming.need(scene, volumes_holder, Want::kept, false, context);
  }
}

void Volumes::on(const in::VolumeSwitched& switched, Streaming& streaming, TickContext& context) {
  if (enabled_[switched.volume] == switched.enabled) return;
  enabled_[switched.volume] = switched.enabled;
  count_links(switched.volume, switched.enabled ? 1 : -1);
  const Volume& volume = atlas_.world().volumes[switched.volume];
  if (!atlas_.world().engine.volumes_keep_scenes || volume.preview_only) return;
  for (const SceneId scene : volume.scenes) {
    const bool is_there = streaming.want(scene) != Want::none || streaming.is_loaded(scene);
    streaming.need(scene, volumes_holder, keeps(scene) && is_there ? Want::kept : Want::none, false, context);
  }
}

Volumes::Tests Volumes::count_tests(SpaceId space, const std::vector<std::uint32_t>& inside,
                                    std::vector<Hit>& cache) {
  const World& world = atlas_.world();
  const auto is_tested = [&](VolumeId volume) {
    return is_enabled(volume) && world.volumes[volume].space == space;
  };
  const auto holds = [&](VolumeId volume) {
    return is_tested(volume) && std::ranges::binary_search(inside, volume.index());
  };
  Tests tests{links_[space], links_[space]};
  if (!atlas_.summary().has_scenes_with_several_volumes) return tests;
  hits_.clear();
  for (const std::uint32_t region : inside) {
    if (!is_enabled(VolumeId(region))) continue;
    for (const SceneId scene : world.volumes[VolumeId(region)].scenes) {
      const std::span<const VolumeId> all = atlas_.volumes(scene);
      // A scene with one volume costs one test either way.
      if (all.size() == 1 || std::ranges::find(hits_, scene, &Hit::scene) != hits_.end()) continue;
      const auto cached = std::ranges::find(cache, scene, &Hit::scene);
      const bool has_cached = cached != cache.end() && is_tested(cached->volume);
      VolumeId hit = has_cached && holds(cached->volume) ? cached->volume : VolumeId{};
      std::int64_t made = has_cached ? 1 : 0;
      for (const VolumeId volume : all) {
        if (hit || !is_tested(volume) || (has_cached && volume == cached->volume)) continue;
        ++made;
        if (holds(volume)) hit = volume;
      }
      const std::int64_t most = std::ranges::count_if(all, is_tested);
      tests.now -= most - made;
      tests.steady -= most - 1;
      hits_.push_back({scene, hit});
    }
  }
  cache.swap(hits_);
  return tests;
}

}  // namespace levelsim::core
