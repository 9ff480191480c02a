/* What a manifest says of other plugins: those that must load before it, and those that cannot load with it. */
#include "base/version.h"
#include "project/plugins.h"

enum { LONGEST_CHAIN = 200 };

/* Whether it cannot load until one that is now loading has. */
static bool must_wait(tw_plugin_set *set, const tw_plugin *plugin, tw_names *visited) {
  if (!plugin || !plugin->edition || plugin->stage != TW_PLUGIN_WAITING)
    return plugin && plugin->stage == TW_PLUGIN_LOADING;
  if (visited->count == LONGEST_CHAIN || tw_names_find(visited, tw_text_of(plugin->name)) != TW_NONE) return false;
  tw_names_intern(&set->arena, visited, tw_text_of(plugin->name));
  TW_EACH(const tw_requirement, requirement, plugin->edition->requirements) {
    if (!requirement->is_optional && must_wait(set, tw_names_get(&set->by_name, requirement->name), visited))
      return true;
  }
  return false;
}

#define UNMET(reason, why, fix)                                                                                        \
  TW_FAULT(reason, "plugin \"{plugin:%s}\" needs \"{needed:%.*s}\"%s{range:%.*s}, " why, fix)

/* Loads the plugin that is needed, unless it is optional and needs this one in turn. Gives NULL if that meets the
 * requirement, and else the fault. */
static const char *obstacle_to(tw_plugin_loader *load, const tw_requirement *requirement) {
  tw_plugin *needed = tw_names_get(&load->set->by_name, requirement->name);
  if (!needed && requirement->is_optional) return NULL;
  if (!needed)
    return UNMET("dependency-missing", "which is not installed",
                 "install that plugin, give it with --plugins, or move it to \"optional\"");
  if (load->depth == LONGEST_CHAIN)
    return UNMET("dependencies-too-deep", "and the chain of dependencies is too long", "join some of those plugins");
  if (!requirement->is_optional || !must_wait(load->set, needed, &(tw_names){0})) tw_load_plugin(load, needed);
  if (needed->stage == TW_PLUGIN_LOADING && !requirement->is_optional)
    return UNMET("dependency-cycle", "which needs it in turn", "remove one of the two dependencies");
  if (needed->stage == TW_PLUGIN_FAILED)
    return requirement->is_optional ? NULL : UNMET("dependency-failed", "which did not load", "mend that plugin first");
  if (tw_version_is_within(needed->edition->version, requirement->range)) return NULL;
  return UNMET("dependency-mismatch", "but that has %s{version:%.*s}",
               "install a version in that range, or widen the range");
}

/* The entry in the manifest of `plugin` that rules `other` out, or NULL. */
static const tw_requirement *objection_to(const tw_plugin *plugin, const tw_plugin *other) {
  if (!other->edition || other == plugin) return NULL;
  TW_EACH(const tw_requirement, conflict, plugin->edition->conflicts) {
    if (tw_text_is(conflict->name, other->name) && tw_version_is_within(other->edition->version, conflict->range))
      return conflict;
  }
  return NULL;
}

/* Of two that conflict the later is left out, except that a game keeps its own plugin and loses the mod. */
static void refuse_conflicts(const tw_plugin *plugin) {
  TW_EACH(tw_plugin *const, other, plugin->set->found) {
    bool is_games = (*other)->origin == TW_FROM_PROJECT && plugin->origin == TW_FROM_HOST;
    if (!(*other)->edition || (is_games ? (*other)->stage == TW_PLUGIN_FAILED : (*other)->stage != TW_PLUGIN_LOADED))
      continue;
    const tw_requirement *conflict = objection_to(plugin, *other);
    if (!conflict) conflict = objection_to(*other, plugin);
    if (conflict)
      tw_raise(plugin->set->arena.context, "PluginError", conflict->position,
               TW_FAULT("plugin-incompatible", "plugin \"{plugin:%s}\" conflicts with \"{other:%s}\"",
                        "remove one of the two"),
               plugin->name, (*other)->name);
  }
}

void tw_meet_requirements(tw_plugin_loader *load, const tw_edition *edition) {
  tw_context *context = load->environment->context;
  const char **obstacles = TW_NEW_ARRAY(&load->set->arena, const char *, edition->requirements.count);
  /* All are loaded before any is complained of, since a load takes the faults that it finds for its own. */
  for (uint32_t index = 0; index < edition->requirements.count; index++)
    obstacles[index] = obstacle_to(load, &edition->requirements.items[index]);
  uint32_t errors_before = context->error_count;
  TW_EACH(const tw_requirement, requirement, edition->requirements) {
    const char *obstacle = obstacles[requirement - edition->requirements.items];
    if (!obstacle) continue;
    const tw_plugin *needed = tw_names_get(&load->set->by_name, requirement->name);
    tw_text range = requirement->range, version = needed && needed->edition ? needed->edition->version : (tw_text){0};
    tw_complain(context, "PluginError", requirement->position, obstacle, edition->plugin->name,
                TW_SHOW(requirement->name), range.length && range.bytes[0] != ' ' ? " " : "", TW_SHOW(range),
                version.length ? "the version " : "no version", TW_SHOW(version));
  }
  tw_stop_on_errors(context, errors_before);
  refuse_conflicts(edition->plugin);
}

bool tw_depends_on(const tw_edition *edition, tw_text name) {
  TW_EACH(const tw_requirement, requirement, edition->requirements) {
    if (tw_text_equal(requirement->name, name)) return true;
  }
  return false;
}

bool tw_lacks_optional_plugin(const tw_plugin *plugin) {
  TW_EACH(const tw_requirement, requirement, plugin->edition->requirements) {
    const tw_plugin *other = tw_names_get(&plugin->set->by_name, requirement->name);
    if (!other || other->stage != TW_PLUGIN_LOADED) return true;
  }
  return false;
}

/* ---- What a running plugin asks ---- */

bool tw_plugin_is_present(const tw_plugin_code *code, tw_text name) {
  tw_plugin *other = tw_names_get(&((const tw_edition *)code)->plugin->set->by_name, name);
  if (!other || other->stage == TW_PLUGIN_FAILED) return false;
  if (other->stage != TW_PLUGIN_LOADED) other->is_entangled = true;
  return true;
}

const char *tw_plugin_standing(const tw_plugin_code *code, tw_text name) {
  const tw_edition *edition = (const tw_edition *)code;
  if (!tw_depends_on(edition, name)) return NULL;
  const tw_plugin *other = tw_names_get(&edition->plugin->set->by_name, name);
  if (!other || other->stage == TW_PLUGIN_FAILED) return "absent";
  if (edition->plugin->stage == TW_PLUGIN_LOADING) edition->plugin->is_entangled = true;
  return other->stage == TW_PLUGIN_LOADED ? "loaded" : "waiting";
}
