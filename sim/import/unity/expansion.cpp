#include "sim/import/unity/hierarchy.h"

#include <set>

#include "sim/import/shared/text_values.h"

namespace levelsim::unity {

// Ids in it are those of the source, except `id` and `parent`.
struct Instance {
  struct Change {
    std::string property;
    std::string_view value, reference;
  };

  std::shared_ptr<const std::string> file;  // which the views are into
  FileId id = 0, parent = 0;
  std::multimap<FileId, Change> changes;
  std::vector<FileId> removed;
  std::map<FileId, FileId> stripped_ids;  // what this file calls an object of the source

  FileId outer_id(FileId inner) const {
    const auto stripped = stripped_ids.find(inner);
    return stripped != stripped_ids.end() ? stripped->second : (id ^ inner) & INT64_MAX;
  }

  // A model's ids are unknown, but the editor always writes out the name and the whole pose of an instance's
  // root.
  FileId most_changed(std::string_view property, FileId otherwise) const {
    std::map<FileId, int> uses;
    for (const auto& [target, change] : changes) {
      if (change.property.starts_with(property)) ++uses[target];
    }
    const auto most = std::ranges::max_element(uses, {}, [](const auto& use) { return use.second; });
    return most == uses.end() ? otherwise : most->first;
  }
};

// Either a document of its own, or what an instance makes of an object of its source.
struct Saved {
  std::shared_ptr<const std::string> file;
  std::string_view body;
  std::shared_ptr<const Instance> instance;
  std::shared_ptr<const Saved> source;  // null in a model
  FileId source_id = 0;

  Value values() const {
    if (!instance) return parse_values(body);
    Value all = source ? source->values() : Value();
    renumber(all, [&](FileId id) { return instance->outer_id(id); });
    const auto [first, end] = instance->changes.equal_range(source_id);
    // An array has its size before its items are set.
    for (const bool sizes : {true, false}) {
      for (auto each = first; each != end; ++each) {
        const Instance::Change& change = each->second;
        if (sizes && !change.property.ends_with(".Array.size")) continue;
        const bool is_reference = reference_in(change.reference).id != 0;
        set_property(all, change.property,
                     is_reference ? parse_value(change.reference) : Value{.text = scalar(change.value)});
      }
    }
    return all;
  }
};

Value Part::values() const { return saved ? saved->values() : Value(); }

namespace {

using SharedInstance = std::shared_ptr<const Instance>;

// Before 2018.3 several fields had other names.
Reference reference_of(const Document& document, std::string_view key, std::string_view old_key) {
  const std::string_view value = field(document.body, key);
  return reference_in(value.empty() ? field(document.body, old_key) : value);
}

bool is_instance(const Document& document) {
  return document.type == "PrefabInstance" || document.type == "Prefab";
}

void read_modification(const Document& document, Instance& instance) {
  const std::string_view modification = field(document.body, "m_Modification");
  instance.id = document.id;
  instance.parent = reference_in(field(modification, "m_TransformParent", 2)).id;
  for (const std::string_view item : items(field(modification, "m_Modifications", 2))) {
    instance.changes.emplace(reference_in(item).id,
                             Instance::Change{scalar(field(item, "propertyPath", 3)), field(item, "value", 3),
                                              field(item, "objectReference", 3)});
  }
  for (const std::string_view list : {"m_RemovedComponents", "m_RemovedGameObjects"}) {
    for (const std::string_view item : items(field(modification, list, 2)))
      instance.removed.push_back(reference_in(item).id);
  }
}

// Makes a part of the source into the instance's copy of it, but for its id.
void apply_changes(const SharedInstance& instance, Part& part) {
  part.saved =
      std::make_shared<const Saved>(Saved{.instance = instance, .source = part.saved, .source_id = part.id});
  const auto [first, end] = instance->changes.equal_range(part.id);
  for (auto each = first; each != end; ++each) {
    const Instance::Change& change = each->second;
    const std::vector<double> value =
        is_geometric(change.property) ? numbers_in(change.value) : std::vector<double>();
    if (value.size() != 1) continue;
    Content content = *part.content;
    override_property(content, change.property, value[0]);
    part.content = std::make_shared<const Content>(content);
  }
}

class Expander {
 public:
  Expander(const std::string& path, const ExpansionContext& context) : path_(path), context_(context) {}

  Hierarchy expand(std::string text, bool is_prefab) {
    text_ = std::make_shared<const std::string>(std::move(text));
    const std::vector<Document> documents = split_documents(*text_, path_);
    const ObjectReader reader(documents);
    for (const Document& document : documents)
      document.stripped ? note_stripped(document) : add_own(document, reader);
    for (const Document& document : documents) {
      if (!document.stripped && is_instance(document)) add_instance(document);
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
    if (is_instance(document)) return;
    Part part = reader.read(document);
    part.saved = std::make_shared<const Saved>(Saved{text_, document.body});
    const std::size_t index = add(part, true);
    const auto id_in = [&](std::string_view key) { return reference_in(field(document.body, key)).id; };
    switch (part.kind) {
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
    const auto instance = std::make_shared<Instance>(std::move(instances_[document.id]));
    instances_.erase(document.id);
    instance->file = text_;
    read_modification(document, *instance);
    const Hierarchy* prefab = context_.prefab_of(source.guid);
    const std::size_t root = prefab == nullptr              ? add_model(instance)
                             : has_room(*prefab, *instance) ? add_copy(*prefab, instance)
                                                            : add_abridged(*prefab, instance);
    if (root != Part::none) parents_.emplace_back(root, instance->parent);
    if (root != Part::none && (prefab == nullptr || whole_.parts[root].saved->source == nullptr))
      whole_.parts[root].unread_guid = source.guid;
    // What is attached to an object that has no part of its own here hangs from the root.
    for (const auto& [inner, outer] : instance->stripped_ids) {
      if (root != Part::none && find(outer) == Part::none) stand_ins_[outer] = root;
    }
  }

  bool has_room(const Hierarchy& prefab, const Instance& instance) const {
    const ExpansionLimits& limits = context_.limits;
    const std::size_t parts = whole_.parts.size() + prefab.parts.size();
    if (!instance.removed.empty()) return parts <= limits.parts_with_removals;
    return prefab.parts.size() <= limits.parts_a_copy && parts <= limits.parts_a_file;
  }

  std::size_t add_model(const SharedInstance& instance) {
    // Every model imported since 2019 gives its root this id.
    constexpr FileId root_object = 919132149155446097;
    Content model{.counts = {.objects = 1}};
    model.extent.cover(Point{});
    return add_as_one(model, instance, instance->most_changed("m_Local", 0),
                      instance->most_changed("m_Name", root_object));
  }

  std::size_t add_abridged(const Hierarchy& prefab, const SharedInstance& instance) {
    whole_.is_abridged = true;
    if (!instance->removed.empty()) warn_of_lost_removals();
    const auto id_of = [&](std::size_t part) { return part == Part::none ? 0 : prefab.parts[part].id; };
    return add_as_one(prefab.total, instance, id_of(prefab.root), id_of(prefab.root_object));
  }

  std::size_t add_as_one(const Content& content, const SharedInstance& instance, FileId transform,
                         FileId object) {
    const auto add_part = [&](Part part) {
      apply_changes(instance, part);
      part.id = instance->outer_id(part.id);
      return add(std::move(part), false);
    };
    const std::size_t root = add_part({transform, Part::none, Part::Kind::transform,
                                       std::make_shared<const Content>(content), "Transform"});
    add_part({object, root, Part::Kind::game_object, std::make_shared<const Content>(), "GameObject"});
    return root;
  }

  std::size_t add_copy(const Hierarchy& prefab, const SharedInstance& instance) {
    whole_.is_abridged = whole_.is_abridged || prefab.is_abridged;
    std::vector<Part> parts = prefab.parts;
    std::vector<bool> removed = removed_parts(prefab, *instance);
    std::vector<std::size_t> copy_of(parts.size(), Part::none);
    for (const std::size_t i : parents_first(parts)) {
      Part& part = parts[i];
      if (part.parent != Part::none && removed[part.parent]) removed[i] = true;
      if (removed[i]) continue;
      const bool is_named = instance->stripped_ids.contains(part.id);
      apply_changes(instance, part);
      part.id = instance->outer_id(part.id);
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
  std::shared_ptr<const std::string> text_;
  Hierarchy whole_;
  std::map<FileId, Instance> instances_;
  std::set<FileId> written_out_;
  std::map<FileId, std::size_t> stand_ins_;
  std::vector<std::pair<std::size_t, FileId>> parents_, owners_;  // resolved once every part is there
};

}  // namespace

Hierarchy expand(std::string text, const std::string& path, bool is_prefab, const ExpansionContext& context) {
  return Expander(path, context).expand(std::move(text), is_prefab);
}

}  // namespace levelsim::unity
