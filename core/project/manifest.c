/* Reading a plugin.json. */
#include "base/version.h"
#include "format/format.h"
#include "project/plugins.h"

static void add_requirement(tw_edition *edition, tw_requirements *into, tw_requirement requirement,
                            const tw_node *node) {
  tw_arena *arena = &edition->plugin->set->arena;
  if (!requirement.name.length || !tw_is_version_range(requirement.range))
    tw_reject(arena->context, node,
              TW_FAULT("dependency-invalid",
                       "a dependency is a plugin's name and a range of versions, such as \">=1.2\"",
                       "write a name and a range, such as \"quests\": \">=1.2\""));
  *TW_PUSH(arena, *into) = requirement;
}

/* Either {"name": "range"} or ["name", "name >= 1.2"]. */
static void read_requirements(tw_edition *edition, tw_requirements *into, const tw_node *listed, bool is_optional) {
  TW_EACH_CHILD(node, listed) {
    tw_text text = tw_string_text(node->value);
    size_t end = strcspn(text.bytes, " <>=^");
    tw_requirement requirement = {node->key, text, node->position, is_optional};
    if (listed->value.type != TW_MAP) {
      requirement.name = tw_text_slice(text, 0, end);
      requirement.range = tw_text_from(text, end);
    }
    add_requirement(edition, into, requirement, node);
  }
}

void tw_keep_plugin_warning(void *user, tw_value warning) {
  tw_edition *edition = user;
  tw_items_add(&edition->plugin->set->arena, &edition->warnings, warning);
}

static bool is_warned_of(const tw_edition *edition, tw_position key) {
  TW_EACH(const tw_value, warning, edition->warnings) {
    if (tw_value_get(*warning, "line").as.integer == key.line &&
        tw_value_get(*warning, "column").as.integer == key.column)
      return true;
  }
  return false;
}

/* The validator warns only of keys that look like slips, but nothing else reads a manifest. */
static void warn_of_unknown_keys(tw_edition *edition, const tw_node *manifest) {
  TW_EACH_CHILD(child, manifest) {
    if (tw_has_field(tw_manifest_type.fields, child->key) || is_warned_of(edition, tw_key_position(child))) continue;
    tw_keep_plugin_warning(edition,
                           tw_warning(&edition->plugin->set->arena, tw_key_position(child),
                                      TW_FAULT("field-ignored", "\"{id:%s}\" is ignored: a manifest has no such key",
                                               "remove it; docs/reference/plugin.md lists the keys"),
                                      child->key.bytes));
  }
}

void tw_read_manifest(tw_edition *edition, const tw_source *source) {
  tw_arena *arena = &edition->plugin->set->arena;
  tw_context *context = arena->context;
  uint32_t errors_before = context->error_count;
  edition->manifest = tw_parse_json(source, (tw_document_memory){arena, arena});
  tw_validator validator = {.scratch = arena, .warn = tw_keep_plugin_warning, .user = edition};
  const tw_node *manifest = tw_remains(tw_validate(&validator, edition->manifest, &tw_manifest_type));
  if (tw_child(manifest, "name")) edition->plugin->name = tw_get_text(manifest, "name").bytes;
  edition->version = tw_get_text(manifest, "version");
  if (tw_get_integer(manifest, "api", TW_PLUGIN_API) != TW_PLUGIN_API)
    tw_raise(context, "Unsupported", tw_child(manifest, "api")->position,
             TW_FAULT("plugin-api-unsupported", "this plugin needs a later Talewick: this one has plugin API {api:%d}",
                      "use a later Talewick, or do without this plugin"),
             TW_PLUGIN_API);
  tw_stop_on_errors(context, errors_before);
  warn_of_unknown_keys(edition, manifest);
  read_requirements(edition, &edition->requirements, tw_child(manifest, "depends"), false);
  read_requirements(edition, &edition->requirements, tw_child(manifest, "optional"), true);
  read_requirements(edition, &edition->conflicts, tw_child(manifest, "conflicts"), false);
  tw_check_declared_settings(arena, manifest);
}
