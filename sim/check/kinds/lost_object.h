#pragma once

#include "sim/check/check.h"

namespace levelsim::check {

// A persistent object that should be there has no instance, or any has more than one.
class LostObject : public Check {
 public:
  LostObject(const RunState& shared_state, Findings& run_findings) : Check(shared_state, run_findings) {
    reset();
  }

  void on(const ev::ObjectMoved& e) {
    Object& object = objects_[e.object];
    if (object.scene) std::erase(contents_.touch(object.scene), e.object);
    object.carrier = e.who;
    object.scene = e.who ? SceneId() : e.scene;
    if (object.scene) contents_.touch(object.scene).push_back(e.object);
    review(e.object);
  }
  void on(const ev::ObjectSpawned& e) { count(e.object, 1); }
  void on(const ev::ObjectDestroyed& e) { count(e.object, -1); }
  void on(const ev::Active& e) { review(e.scene); }
  void on(const ev::Inactive& e) { review(e.scene); }
  void on(const ev::Unloaded& e) { review(e.scene); }
  void on(const ev::PowerCut& /*e*/) { reset(); }

  void on(const FrameEnded& e) {
    if (!suspects_.empty() && !e.is_cut) judge(e.next_frame - reaction_frames);
  }
  void on(const ev::Ended& e) {
    if (e.how != Ending::outlasted) judge(run_state.clock.frame + 1);
  }
  void on(const NamesInUse& names_in_use) const {
    for (const Object& object : objects_) names_in_use.keep(object.carrier);
  }

 private:
  struct Object {
    SceneId scene;
    Name carrier;
    std::int64_t instances = 0;
  };
  struct Suspect {
    ObjectId object;
    Time since;
    std::int64_t frame;
  };

  void reset() {
    objects_ = {};
    contents_.clear();
    suspects_.clear();
    for (const PersistentObject& object : world.objects) {
      contents_.touch(object.origin).push_back(objects_.add({object.origin}));
    }
  }

  void count(ObjectId object, int change) {
    objects_[object].instances += change;
    review(object);
  }
  void review(SceneId scene) {
    for (const ObjectId object : contents_[scene]) review(object);
  }
  void review(ObjectId id) {
    const Object& object = objects_[id];
    const bool in_play = object.carrier || run_state.scenes[object.scene].is_active();
    const bool wrong = object.instances > 1 || (in_play && object.instances != 1);
    const auto suspect = std::ranges::find(suspects_, id, &Suspect::object);
    if (wrong && suspect == suspects_.end()) suspects_.push_back({id, now(), run_state.clock.frame});
    if (!wrong && suspect != suspects_.end()) suspects_.erase(suspect);
  }

  // Reports the objects that have been wrong since before `frame`.
  void judge(std::int64_t frame) {
    std::erase_if(suspects_, [&](const Suspect& suspect) {
      if (suspect.frame >= frame) return false;
      findings.report({FindingKind::lost_object, world.objects[suspect.object].name, suspect.since},
                      [&] { return explain(suspect); });
      return true;
    });
  }

  Explanation explain(const Suspect& suspect) const {
    const Object& object = objects_[suspect.object];
    const PersistentObject& authored = world.objects[suspect.object];
    const std::string where = object.carrier ? fmt::format("carried by {}", name(object.carrier))
                              : object.scene ? fmt::format("in {}", name(object.scene))
                                             : "nowhere";
    return {fmt::format(
                "lost object at {}: {}, which came from {} and should be {}, {}", to_text(suspect.since),
                authored.name, name(authored.origin), where,
                object.instances < 1 ? "does not exist" : fmt::format("exists {} times", object.instances)),
            advise(run_state.guards.adopt_objects, "adopt_objects",
                   "Let an object belong to where it is now, and spawn it only there.")};
  }

  Table<ObjectId, Object> objects_;
  Sparse<SceneId, std::vector<ObjectId>> contents_;
  std::vector<Suspect> suspects_;
};

}  // namespace levelsim::check
