/* Plugins' settings. A value comes from the host, or else from the save that is being loaded, or else from the
 * manifest. A plugin may read one as it loads, so a project is compiled for one set of values. */
#include "base/buffer.h"
#include "document/shape.h"
#include "machine/parameters.h"
#include "project/plugins.h"

static const tw_node *declared_by(const tw_edition *edition) { return tw_child(edition->manifest, "settings"); }

static tw_sort sort_of(const tw_node *setting) {
  return (tw_sort)tw_text_among(tw_get_text(setting, "type"), tw_sort_names);
}

static const char *objection_to_choice(tw_arena *arena, const tw_node *choices, tw_value value) {
  tw_buffer listed = tw_buffer_make(arena);
  TW_EACH_CHILD(choice, choices) {
    if (tw_value_identical(tw_node_to_value(arena, choice), value)) return NULL;
    tw_buffer_add_word(&listed, listed.length ? ", " : "one of ");
    tw_buffer_add(&listed, choice->written);
  }
  return listed.length ? tw_buffer_terminate(&listed) : NULL;
}

/* NULL if the setting can have that value; else what it must be. */
static const char *objection_to(tw_arena *arena, const tw_node *setting, tw_value value) {
  const tw_node *least = tw_child(setting, "min"), *most = tw_child(setting, "max");
  if (!tw_is_of_sort(NULL, sort_of(setting), value)) return tw_describe_sort(sort_of(setting));
  if (least && tw_is_numeric(value) && tw_compare_numbers(value, least->value) < 0)
    return tw_arena_print(arena, "at least %.*s", TW_SHOW(least->written)).bytes;
  if (most && tw_is_numeric(value) && tw_compare_numbers(value, most->value) > 0)
    return tw_arena_print(arena, "at most %.*s", TW_SHOW(most->written)).bytes;
  return objection_to_choice(arena, tw_child(setting, "choices"), value);
}

#define SETTING_FAULT                                                                                                  \
  TW_FAULT("setting-invalid", "the setting \"{name:%s}\" of \"{plugin:%s}\" must be {expected:%s}, not {found:%s}",    \
           "make it {expected}")

void tw_check_declared_settings(tw_arena *arena, const tw_node *manifest) {
  TW_EACH_CHILD(setting, tw_child(manifest, "settings")) {
    tw_value usual = tw_node_to_value(arena, tw_child(setting, "default"));
    const char *objection = objection_to(arena, setting, usual);
    if (objection)
      tw_reject(arena->context, tw_child(setting, "default"), SETTING_FAULT, setting->key.bytes,
                tw_get_text(manifest, "name").bytes, objection, tw_describe_value(arena, usual));
  }
}

/* A command line has only text to give. */
static tw_value from_host(const tw_environment *environment, const tw_plugin *plugin, const tw_node *setting) {
  tw_value given = tw_value_get(tw_value_get(environment->settings, plugin->name), setting->key.bytes);
  return given.type == TW_STRING ? tw_read_word(tw_string_text(given), sort_of(setting)) : given;
}

tw_value tw_resolve_settings(const tw_environment *environment, tw_arena *arena, const tw_plugin *plugin,
                             tw_value saved, tw_items *warnings) {
  tw_pairs values = {0};
  TW_EACH_CHILD(setting, declared_by(plugin->edition)) {
    tw_value value = from_host(environment, plugin, setting);
    tw_value kept = tw_value_get(tw_value_get(saved, plugin->name), setting->key.bytes);
    bool is_kept = value.type == TW_NULL && kept.type != TW_NULL;
    const char *objection = objection_to(arena, setting, is_kept ? kept : value);
    if (objection && is_kept && warnings)
      tw_items_add(arena, warnings,
                   tw_warning(arena, setting->position,
                              TW_FAULT("save-setting-reset",
                                       "the save has {found:%s} for the setting \"{name:%s}\", which must now be "
                                       "{expected:%s}; it is back to its default",
                                       ""),
                              tw_describe_value(arena, kept), setting->key.bytes, objection));
    if (is_kept) value = kept;
    tw_pairs_add(arena, &values, setting->key,
                 objection ? tw_node_to_value(arena, tw_child(setting, "default")) : value);
  }
  return values.count ? tw_pairs_value(values) : tw_null();
}

static void check_given(tw_environment *environment, tw_arena *arena, const tw_plugin *plugin, tw_text name) {
  const tw_node *declared = declared_by(plugin->edition), *setting = tw_child(declared, name.bytes);
  if (!setting) {
    tw_suggestion nearest = tw_suggestion_for(name);
    TW_EACH_CHILD(other, declared) tw_suggestion_offer(&nearest, other->key);
    tw_raise(environment->context, "UnknownName", TW_NOWHERE,
             TW_FAULT("setting-unknown", "the plugin \"{plugin:%s}\" has no setting \"{name:%s}\"{meant:%s}",
                      "name a setting that `talewick plugins` lists"),
             plugin->name, name.bytes, nearest.name);
  }
  tw_value value = from_host(environment, plugin, setting);
  const char *objection = objection_to(arena, setting, value);
  if (objection)
    tw_raise(environment->context, "InvalidValue", TW_NOWHERE, SETTING_FAULT, name.bytes, plugin->name, objection,
             tw_describe_value(arena, value));
}

void tw_check_given_settings(tw_environment *environment, tw_plugin_set *set) {
  for (uint32_t index = 0; index < environment->settings.length; index++) {
    tw_pair given = environment->settings.as.pairs[index];
    const tw_plugin *plugin = tw_names_get(&set->by_name, tw_string_text(given.key));
    for (uint32_t at = 0; plugin && plugin->edition && at < given.value.length; at++)
      check_given(environment, &set->arena, plugin, tw_string_text(given.value.as.pairs[at].key));
  }
}

void tw_warn_of_unused_settings(const tw_environment *environment, tw_plugin_set *set) {
  for (uint32_t index = 0; index < environment->settings.length; index++) {
    tw_text name = tw_string_text(environment->settings.as.pairs[index].key);
    if (tw_names_get(&set->by_name, name)) continue;
    tw_suggestion nearest = tw_nearest_name(name, &set->by_name);
    tw_items_add(
        &set->arena, &set->strays,
        tw_warning(&set->arena, TW_NOWHERE,
                   TW_FAULT("setting-unused", "there are settings for \"{id:%s}\", which is not installed{meant:%s}",
                            "install that plugin, or remove its settings"),
                   name.bytes, nearest.name));
  }
}

void tw_take_settings(tw_environment *environment, tw_value settings) {
  bool is_sound = settings.type == TW_NULL || tw_passes_for_map(settings);
  for (uint32_t index = 0; is_sound && index < settings.length; index++)
    is_sound = tw_passes_for_map(settings.as.pairs[index].value);
  if (!is_sound)
    tw_raise(environment->context, "InvalidValue", TW_NOWHERE,
             TW_FAULT("settings-invalid", "settings go by plugin, and then by name", ""));
  environment->settings = tw_value_import(&environment->arena, settings);
}

bool tw_has_settings(const tw_plugin_set *set) {
  TW_EACH(tw_plugin *const, plugin, set->loaded) {
    if ((*plugin)->edition->code.settings.length) return true;
  }
  return false;
}

bool tw_settings_agree(const tw_environment *environment, const tw_plugin_set *set, tw_arena *scratch, tw_value saved) {
  TW_EACH(tw_plugin *const, plugin, set->loaded) {
    tw_value wanted = tw_resolve_settings(environment, scratch, *plugin, saved, NULL);
    if (!tw_value_identical(wanted, (*plugin)->edition->code.settings)) return false;
  }
  return true;
}

tw_value tw_describe_settings(tw_arena *arena, const tw_edition *edition) {
  tw_items settings = {0};
  TW_EACH_CHILD(setting, declared_by(edition)) {
    tw_pairs fields = {0};
    tw_put(arena, &fields, "name", tw_string(setting->key));
    tw_put(arena, &fields, "value", tw_value_get(edition->code.settings, setting->key.bytes));
    TW_EACH_CHILD(field, setting) tw_put(arena, &fields, field->key.bytes, tw_node_to_value(arena, field));
    tw_items_add(arena, &settings, tw_pairs_value(fields));
  }
  return tw_items_value(settings);
}
