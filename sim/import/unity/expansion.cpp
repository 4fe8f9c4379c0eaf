#include "sim/import/unity/hierarchy.h"

#include <set>

#include "sim/import/shared/text_values.h"

namespace levelsim::unity {
namespace {

// Before 2018.3 several fields had other names.
Reference reference_of(const Document& document, std::string_view key, std::string_view old_key) {
  const std::string_view value = field(document.body, key);
  return reference_in(value.empty() ? field(document.body, old_key) : value);
}

struct Override {
  FileId target;
  std::string_view property;
  double value;
};

// Ids in it are those of the source, except `id` and `parent`.
struct Instance {
  FileId id = 0, parent = 0;
  std::vector<Override> overrides;
  std::vector<FileId> removed;
  std::map<FileId, FileId> stripped_ids;  // what this file calls an object of the source

  FileId outer_id(FileId inner) const {
    const auto stripped = stripped_ids.find(inner);
    return stripped != stripped_ids.end() ? stripped->second : (id ^ inner) & INT64_MAX;
  }

  // A model's ids are unknown, but the editor always writes out the whole pose of an instance's root.
  FileId most_posed() const {
    std::map<FileId, int> uses;
    for (const Override& change : overrides)
      uses[change.target] += change.property.starts_with("m_Local") ? 1 : 0;
    const auto most = std::ranges::max_element(uses, {}, [](const auto& use) { return use.second; });
    return most == uses.end() ? 0 : most->first;
  }
};

void read_modification(const Document& document, Instance& instance) {
  const std::string_view modification = field(document.body, "m_Modification");
  instance.id = document.id;
  instance.parent = reference_in(field(modification, "m_TransformParent", 2)).id;
  for (const std::string_view item : items(field(modification, "m_Modifications", 2))) {
    std::string_view property = field(item, "propertyPath", 3);
    property.remove_prefix(std::min(property.find_first_not_of(' '), property.size()));
    if (!is_geometric(property)) continue;
    const std::vector<double> value = numbers_in(field(item, "value", 3));
    if (value.size() == 1) instance.overrides.push_back({reference_in(item).id, property, value[0]});
  }
  for (const std::string_view list : {"m_RemovedComponents", "m_RemovedGameObjects"}) {
    for (const std::string_view item : items(field(modification, list, 2)))
      instance.removed.push_back(reference_in(item).id);
  }
}

void override_part(const Override& change, Part& part) {
  Content content = *part.content;
  override_property(content, change.property, change.value);
  part.content = std::make_shared<const Content>(content);
}

class Expander {
 public:
  Expander(const std::string& path, const ExpansionContext& context) : path_(path), context_(context) {}

  Hierarchy expand(std::string_view text, bool is_prefab) {
    const std::vector<Document> documents = split_documents(text, path_);
    const ObjectReader reader(documents);
    for (const Document& document : documents)
      document.stripped ? note_stripped(document) : add_own(document, reader);
    for (const Document& document : documents) {
      if (!document.stripped && (document.type == "PrefabInstance" || document.type == "Prefab"))
        add_instance(document);
    }
    for (const auto& [child, parent] : parents_) {
      if (const std::size_t index = find(parent); index != Part::none) whole_.parts[child].parent = index;
    }
    for (const auto& [transform, object] : owners_) {
      if (const std::size_t index = find(object); index != Part::none) whole_.parts[index].parent = transform;
    }
    sum_up(whole_, is_prefab);
    return std::move(whole_);
  }

 private:
  std::size_t find(FileId id) const {
    if (id == 0) return Part::none;
    if (const auto named = stand_ins_.find(id); named != stand_ins_.end()) return named->second;
    const auto found = whole_.index_of.find(id);
    return found == whole_.index_of.end() ? Part::none : found->second;
  }

  std::size_t add(Part part, bool is_named) {
    const std::size_t index = whole_.parts.size();
    // A derived id gives way to one that the file states.
    if (is_named) whole_.index_of[part.id] = index;
    whole_.index_of.emplace(part.id, index);
    whole_.parts.push_back(std::move(part));
    return index;
  }

  void note_stripped(const Document& document) {
    instances_[reference_of(document, "m_PrefabInstance", "m_PrefabInternal").id].stripped_ids.emplace(
        reference_of(document, "m_CorrespondingSourceObject", "m_PrefabParentObject").id, document.id);
  }

  void add_own(const Document& document, const ObjectReader& reader) {
    const std::optional<Part> part = reader.read(document);
    if (!part) return;
    const std::size_t index = add(*part, true);
    const auto id_in = [&](std::string_view key) { return reference_in(field(document.body, key)).id; };
    switch (part->kind) {
      case Part::Kind::component: parents_.emplace_back(index, id_in("m_GameObject")); break;
      case Part::Kind::game_object: written_out_.insert(id_in("m_PrefabInternal")); break;
      case Part::Kind::transform:
        parents_.emplace_back(index, id_in("m_Father"));
        owners_.emplace_back(index, id_in("m_GameObject"));
    }
  }

  void add_instance(const Document& document) {
    const Reference source = reference_of(document, "m_SourcePrefab", "m_ParentPrefab");
    // An old prefab describes itself in such a document, and the oldest scenes hold their instances in full.
    if ((document.type == "Prefab" && source.guid.empty()) || written_out_.contains(document.id)) return;
    Instance instance = std::move(instances_[document.id]);
    instances_.erase(document.id);
    read_modification(document, instance);
    const Hierarchy* prefab = context_.prefab_of(source.guid);
    const std::size_t root = prefab == nullptr             ? add_model(instance)
                             : has_room(*prefab, instance) ? add_copy(*prefab, instance)
                                                           : add_abridged(*prefab, instance);
    if (root != Part::none) parents_.emplace_back(root, instance.parent);
    // What is attached to an object that has no part of its own here hangs from the root.
    for (const auto& [inner, outer] : instance.stripped_ids) {
      if (root != Part::none && find(outer) == Part::none) stand_ins_[outer] = root;
    }
  }

  bool has_room(const Hierarchy& prefab, const Instance& instance) const {
    const ExpansionLimits& limits = context_.limits;
    const std::size_t parts = whole_.parts.size() + prefab.parts.size();
    if (!instance.removed.empty()) return parts <= limits.parts_with_removals;
    return prefab.parts.size() <= limits.parts_a_copy && parts <= limits.parts_a_file;
  }

  std::size_t add_model(const Instance& instance) {
    // Every model imported since 2019 gives its root this id.
    constexpr FileId root_object = 919132149155446097;
    Content model{.counts = {.objects = 1}};
    model.extent.cover(Point{});
    return add_as_one(model, instance, instance.most_posed(), root_object);
  }

  std::size_t add_abridged(const Hierarchy& prefab, const Instance& instance) {
    whole_.is_abridged = true;
    if (!instance.removed.empty()) warn_of_lost_removals();
    const auto id_of = [&](std::size_t part) { return part == Part::none ? 0 : prefab.parts[part].id; };
    return add_as_one(prefab.total, instance, id_of(prefab.root), id_of(prefab.root_object));
  }

  std::size_t add_as_one(Content content, const Instance& instance, FileId transform, FileId object) {
    static const auto nothing = std::make_shared<const Content>();
    for (const Override& change : instance.overrides) {
      if (change.target == transform) override_property(content, change.property, change.value);
    }
    const std::size_t root = add({instance.outer_id(transform), Part::none, Part::Kind::transform,
                                  std::make_shared<const Content>(content)},
                                 false);
    add({instance.outer_id(object), root, Part::Kind::game_object, nothing}, false);
    return root;
  }

  std::size_t add_copy(const Hierarchy& prefab, const Instance& instance) {
    whole_.is_abridged = whole_.is_abridged || prefab.is_abridged;
    std::vector<Part> parts = prefab.parts;
    for (const Override& change : instance.overrides) {
      if (const auto at = prefab.index_of.find(change.target); at != prefab.index_of.end())
        override_part(change, parts[at->second]);
    }
    std::vector<bool> removed = removed_parts(prefab, instance);
    std::vector<std::size_t> copy_of(parts.size(), Part::none);
    for (const std::size_t i : parents_first(parts)) {
      Part& part = parts[i];
      if (part.parent != Part::none && removed[part.parent]) removed[i] = true;
      if (removed[i]) continue;
      const bool is_named = instance.stripped_ids.contains(part.id);
      part.id = instance.outer_id(part.id);
      if (part.parent != Part::none) part.parent = copy_of[part.parent];
      copy_of[i] = add(std::move(part), is_named);
    }
    return prefab.root == Part::none ? Part::none : copy_of[prefab.root];
  }

  std::vector<bool> removed_parts(const Hierarchy& prefab, const Instance& instance) const {
    std::vector<bool> removed(prefab.parts.size());
    for (const FileId id : instance.removed) {
      const auto at = prefab.index_of.find(id);
      if (at == prefab.index_of.end()) {
        if (prefab.is_abridged) warn_of_lost_removals();
        continue;
      }
      const Part& part = prefab.parts[at->second];
      if (part.kind == Part::Kind::transform) continue;
      // A game object goes with its transform, and so with its children.
      removed[part.kind == Part::Kind::game_object && part.parent != Part::none ? part.parent : at->second] =
          true;
    }
    return removed;
  }

  void warn_of_lost_removals() const {
    context_.warn(
        path_ +
        ": a prefab is too large to search, so what an instance removes from it may still be counted");
  }

  const std::string& path_;
  const ExpansionContext& context_;
  Hierarchy whole_;
  std::map<FileId, Instance> instances_;
  std::set<FileId> written_out_;
  std::map<FileId, std::size_t> stand_ins_;
  std::vector<std::pair<std::size_t, FileId>> parents_, owners_;  // resolved once every part is there
};

}  // namespace

Hierarchy expand(std::string_view text, const std::string& path, bool is_prefab,
                 const ExpansionContext& context) {
  return Expander(path, context).expand(text, is_prefab);
}

}  // namespace levelsim::unity
