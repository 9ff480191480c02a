/* What the parts of compiling a game definition share. Functions that take `void *user` get the compiler there.
 *
 * The definition is first validated by the tables of core/format, so the compiler checks only DEFERRED fields. It goes
 * on with what is sound of a faulty map, for the sake of the index. So even a required field may be absent, and a
 * function that is given NULL in place of a name or a text unwinds in silence: that fault has been reported. */
#ifndef TW_ADVENTURE_ADVENTURE_COMPILER_H
#define TW_ADVENTURE_ADVENTURE_COMPILER_H

#include "adventure/play/play.h"
#include "format/format.h"
#include "index/index.h"

/* Where the compiler is. All but the first field are for the index. */
typedef struct tw_compiler_position {
  uint32_t member;        /* the place of the node being compiled among its siblings, from 0 */
  tw_index_entry *within; /* a definition */
  tw_index_entry *step;   /* the command or test being compiled */
  tw_index_entry *guard;  /* the innermost condition that decides whether it runs */
  bool guard_fails;       /* it runs when that condition does not hold */
  uint32_t list;          /* tells the list being compiled from all others */
  uint32_t depth;         /* how many lists lie between it and `within`, itself included */
} tw_compiler_position;

struct tw_adventure_compiler {
  tw_context *context;
  tw_program *program;
  tw_arena *arena, *scratch;
  tw_adventure *adventure;
  const tw_node *root;
  tw_names layouts, verb_nodes, room_nodes, script_nodes; /* tw_node */
  bool demands_ids;                                       /* schema 3 */
  tw_names stable_ids, line_ids;
  tw_names once_options; /* how many have each key */
  const tw_speaker *hint_voice;
  const tw_block *no_hint;
  uint32_t state_changes;     /* how many commands that change state have been compiled */
  const tw_world *live;       /* set for a host's condition, which may declare nothing */
  tw_room *room;              /* being compiled, or NULL */
  tw_text scope;              /* its id, or "game" */
  tw_text text_scope;         /* how the paths of its texts begin */
  tw_text target_type;        /* the type of entity that its things are */
  struct tw_indexer *indexer; /* NULL unless an index is being made */
  tw_index_entry *game;       /* its definition in the index */
  tw_compiler_position at;
  uint32_t list_count; /* how many lists have been begun */
  tw_validator validator;
};

/* How the format names a list of commands: for the counters of blocks with no id, and for translations. */
typedef struct tw_list_path {
  tw_text counters, texts;
} tw_list_path;

/* A text in the compiler's scratch memory. */
#define TW_PATH(compiler, ...) tw_arena_print((compiler)->scratch, __VA_ARGS__)

/* The same, from strings that are put end to end. It is several times as fast, for names that every thing has. */
#define TW_JOIN(compiler, ...) tw_concatenate((compiler)->scratch, (const char *const[]){__VA_ARGS__, NULL})
tw_text tw_concatenate(tw_arena *arena, const char *const *strings);

/* TW_PATH for a path that translations know a text by. It is empty unless something will ask for it. */
#define TW_TEXT_PATH(compiler, ...) (tw_names_texts(compiler) ? TW_PATH(compiler, __VA_ARGS__) : tw_text_of(""))

static inline bool tw_names_texts(const tw_adventure_compiler *compiler) {
  return compiler->program->translations.count || compiler->program->lists_texts || compiler->indexer;
}

/* ---- indexing.c. Unless an index is being made, those that note something do nothing and give NULL. ---- */

/* Validates a part of the content and gives it, or what is sound of it. */
const tw_node *tw_validate_part(tw_adventure_compiler *compiler, const tw_node *node, const tw_type_spec *type);

/* These run `work` on a node, or on each child, and go on after a fault. A faulty map is given as what is sound of it,
 * and any other faulty node as one with no fields. `at` is restored when the work ends. */
bool tw_try_node(tw_adventure_compiler *compiler, const tw_node *node, tw_node_work work, void *user);
void tw_try_children(tw_adventure_compiler *compiler, const tw_node *parent, tw_node_work work, void *user);

/* The same for work that is done only for its entries in the index: its faults, warnings and texts are dropped. */
void tw_index_only(tw_adventure_compiler *compiler, const tw_node *node, tw_node_work work, void *user);

/* Says that the paths of the nodes below `root` begin with `path`. */
void tw_index_tree(tw_adventure_compiler *compiler, const tw_node *root, tw_text path);

/* Notes what compiling left unread below the node: a host's conditions and texts, and the words after a fault. */
void tw_index_leftovers(void *compiler, const tw_node *node);

/* The key of a map's child, as a string node. */
const tw_node *tw_key_node(tw_adventure_compiler *compiler, const tw_node *node);

/* Known only while an index is being made. */
const tw_node *tw_parent_node(tw_adventure_compiler *compiler, const tw_node *node);

/* A definition at the node; one that is named by the node's key; and one that is named by its `id`, if it has one. */
tw_index_entry *tw_note_definition(tw_adventure_compiler *compiler, const char *kind, tw_text name,
                                   const tw_node *node);
tw_index_entry *tw_note_key(tw_adventure_compiler *compiler, const char *kind, const tw_node *node);
tw_index_entry *tw_note_id(tw_adventure_compiler *compiler, const char *kind, const tw_node *node);

/* One that was noted within the present definition, or NULL. */
tw_index_entry *tw_find_definition(tw_adventure_compiler *compiler, const char *kind, tw_text name);

/* Later entries lie within the definition, until the present tw_try_node ends. */
void tw_note_within(tw_adventure_compiler *compiler, tw_index_entry *definition);

/* The first passes over a node that is no string. */
tw_index_entry *tw_note_name(tw_adventure_compiler *compiler, const char *kind, const char *role, const tw_node *node);
tw_index_entry *tw_note_named_use(tw_adventure_compiler *compiler, const char *kind, tw_text name, const char *role,
                                  const tw_node *node);

/* A step whose field `key` is `form`. Later uses belong to it. */
tw_index_entry *tw_note_step(tw_adventure_compiler *compiler, const char *key, const char *form, const tw_node *node);

/* These add a field to an entry: the present guard; where a node is; a string node's text; every string and key. */
void tw_note_guard(tw_adventure_compiler *compiler, tw_index_entry *step);
void tw_note_span(tw_adventure_compiler *compiler, tw_index_entry *entry, const char *key, const tw_node *node);
void tw_note_text_field(tw_index_entry *entry, const char *key, const tw_node *node);
void tw_note_words(tw_adventure_compiler *compiler, tw_index_entry *entry, const tw_node *node);

/* ---- commands/dispatch.c ---- */

/* The first is for a list that has not been validated, since it is no part of the definition. */
void tw_compile_commands(tw_adventure_compiler *compiler, tw_block *block, const tw_node *list, tw_list_path path);
void tw_compile_list(tw_adventure_compiler *compiler, tw_block *block, const tw_node *list, tw_list_path path);
void tw_compile_command(tw_adventure_compiler *compiler, tw_block *block, const tw_node *node, tw_list_path path);

/* Notes the step of a command, whose key is that of `value`. */
void tw_note_command(tw_adventure_compiler *compiler, const tw_node *node, const tw_node *value);

/* A hash of a command, less its id and the lists inside it. */
uint64_t tw_hash_command(const tw_node *node);

/* ---- What commands share with exits, routes and the definition ---- */

void tw_compile_used_effects(tw_adventure_compiler *compiler);

/* `caption` may be NULL. */
void tw_add_sound(tw_adventure_compiler *compiler, tw_block *block, const tw_node *id, const tw_label *caption);

/* Sends the actor's character to the actor's room. */
void tw_add_move(tw_adventure_compiler *compiler, tw_block *block, tw_position position, const tw_thing *actor,
                 tw_point at);

/* ---- improvisation.c ---- */

tw_text tw_key_of_played(tw_arena *arena, tw_value list);

/* It compiles into the arena of the additions. */
tw_adventure_compiler tw_compiler_for_additions(tw_program *additions, tw_adventure *adventure, tw_arena *scratch);

/* Raises if the list is faulty. */
void tw_compile_played(tw_adventure_compiler *compiler, tw_block *block, const tw_node *list);

/* ---- references.c: ids, and what they name. Each notes a use in the index, with `role` if it takes one. ---- */

/* The `id` of a rule, listener, topic, option or block, once it is known to be unique; empty if it may have none. */
tw_text tw_claim_id(tw_adventure_compiler *compiler, const tw_node *node, const char *what);
tw_text tw_claim_stable_id(tw_adventure_compiler *compiler, const tw_node *id);
tw_value tw_claim_line_id(tw_adventure_compiler *compiler, const tw_node *node);

/* After a fault it gives the first item, so that the load goes on. */
uint32_t tw_expect_item(tw_adventure_compiler *compiler, const tw_node *node, const char *role);

/* The number in a `count` of that item, or TW_NO_COUNT for NULL. It warns of more than a bag can hold. */
int64_t tw_expect_count(tw_adventure_compiler *compiler, const tw_node *count, uint32_t item);

/* The text of a required field. It unwinds in silence if the field is absent or faulty, and raises if it is a DEFERRED
 * one of another type. */
tw_text tw_expect_string(tw_adventure_compiler *compiler, const tw_node *node);

_Noreturn void tw_reject_duplicate(tw_adventure_compiler *compiler, const char *kind, const tw_node *id);

/* The item of `known` that the node names. */
void *tw_resolve(tw_adventure_compiler *compiler, const tw_node *node, const char *kind, const char *role,
                 const tw_names *known);

tw_room *tw_expect_room(tw_adventure_compiler *compiler, const tw_node *node, const char *role);
/* After a fault it gives the first room, so that the load goes on. */
const tw_room *tw_try_room(tw_adventure_compiler *compiler, const tw_node *node, const char *role);
const tw_verb *tw_expect_verb(tw_adventure_compiler *compiler, const tw_node *node);
const tw_speaker *tw_expect_speaker(tw_adventure_compiler *compiler, const tw_node *node);
const tw_character *tw_expect_player(tw_adventure_compiler *compiler, const tw_node *node);
const tw_character *tw_expect_mover(tw_adventure_compiler *compiler, const tw_node *node, const char *role);
const tw_place *tw_expect_place(tw_adventure_compiler *compiler, const tw_node *node, const char *role);

/* The actor that stands for the character in that room. */
const tw_thing *tw_expect_actor_for(tw_adventure_compiler *compiler, const tw_node *node, const tw_room *room,
                                    const tw_character *character);

/* An item, or a thing of this room; outside a room, of any. Gives its index among the terms. */
uint32_t tw_expect_term(tw_adventure_compiler *compiler, const tw_node *node, const char *role);

/* The id of something that a list in this scope could move or point at. */
tw_text tw_expect_figure(tw_adventure_compiler *compiler, const tw_node *node, const char *role);

/* The things of one kind that the id may mean: this room's, or outside a room, every room's. There is at least one.
 * A prop may also be "room.prop". TW_THING_KINDS stands for any kind. */
tw_things tw_expect_things(tw_adventure_compiler *compiler, const tw_node *node, tw_thing_kind kind, const char *role);

/* Those of the props that have `member` among their states, or else their animations. There is at least one. */
tw_things tw_expect_props_with(tw_adventure_compiler *compiler, const tw_node *prop, const tw_node *member,
                               bool among_states, const char *role);

/* ---- conditions.c. NULL gives NULL, which always holds. ---- */

/* After a fault it gives one that never holds. `purpose` says in the index what the condition decides. The second also
 * makes it the guard of the commands that follow. */
const tw_expression *tw_try_condition(tw_adventure_compiler *compiler, const tw_node *node, const char *purpose);
const tw_expression *tw_try_guard(tw_adventure_compiler *compiler, const tw_node *node, const char *purpose);
tw_cell tw_flag_cell(tw_adventure_compiler *compiler, tw_text name);

/* While such a flag is unset, a text shows it as 0. */
void tw_note_numeric_flag(tw_adventure_compiler *compiler, tw_text name);

const tw_expression *tw_is_in_room(tw_adventure_compiler *compiler, const tw_character *mover, const tw_room *room);

/* The condition that something has been seen, or has not; and the instruction that marks it so. */
const tw_expression *tw_seen(tw_adventure_compiler *compiler, tw_text key);
const tw_expression *tw_not_seen(tw_adventure_compiler *compiler, tw_text key);
void tw_add_seen_mark(tw_adventure_compiler *compiler, tw_block *block, tw_text key, const tw_node *owner);

/* ---- shown_texts.c ---- */

typedef struct tw_text_setting {
  tw_text path;       /* in translations */
  const char *french; /* for a text that the engine supplies */
  tw_text prefix;     /* of the names of its operands */
  bool is_guarded;    /* they run only if the operand before them is true */
  bool has_terms;     /* {item}, {target} and {name} are placeholders */
  bool is_still;      /* showing it must change nothing, so it cannot draw */
  bool names_someone; /* it cannot hold {hero}, which might be itself */
  bool is_caption;    /* it describes a sound, so it is no line */
  tw_text speaker;    /* for the list of texts */
} tw_text_setting;

/* Adds the placeholders of the text and of its translations to `operands`. */
const tw_wording *tw_compile_text(tw_adventure_compiler *compiler, tw_operands *operands, const tw_node *node,
                                  tw_text_setting setting);

/* Notes a text that translations know by `path`. NULL if that path has been noted already. */
tw_index_entry *tw_note_text(tw_adventure_compiler *compiler, tw_text path, const tw_node *node);

/* Gives a plain label its translations and placeholders. `owner` is the map that holds its text. NULL is passed over.
 */
void tw_complete_label(tw_adventure_compiler *compiler, tw_label *label, const tw_node *owner, tw_text_setting setting);

/* The two at once. Gives NULL for no node. */
tw_label *tw_compile_label(tw_adventure_compiler *compiler, const tw_node *node, tw_text_setting setting);

/* The `name` in a map, else `id`, as a plain label. */
tw_label *tw_name_in(tw_adventure_compiler *compiler, const tw_node *node, tw_text id);

/* A text that the engine supplies where the game has none, in the game's language. */
const tw_node *tw_supplied_text(tw_adventure_compiler *compiler, const char *english, const char *french);

/* The text path of the element being compiled: `path` and ".id", or "[index]" if it has no id. */
tw_text tw_element_path(tw_adventure_compiler *compiler, tw_text path, const tw_node *element);

tw_line *tw_add_line(tw_adventure_compiler *compiler, tw_block *block, const tw_node *text, const tw_speaker *speaker,
                     tw_text_setting setting);

/* Says one of `lines` (a line, or a list of them), picked by `rule`, with the counter of that name. */
typedef struct tw_line_list {
  const tw_speaker *speaker;
  tw_text_setting setting;
  enum tw_selection_rule rule;
  tw_text counter;
} tw_line_list;
void tw_add_line_list(tw_adventure_compiler *compiler, tw_block *block, const tw_node *lines, tw_line_list list);

/* A block that says the next of `lines` each time; `key` names it and its counter. */
tw_block *tw_compile_look(tw_adventure_compiler *compiler, tw_text key, const tw_node *lines, tw_text path);

/* ---- rules.c ---- */

void tw_compile_rule(void *user, const tw_node *node);
void tw_compile_kind_rule(void *user, const tw_node *node);
void tw_compile_listener(void *user, const tw_node *node);

/* Adds an option and its branch to a choice. `name` is what saves call it. */
tw_branch *tw_add_option(tw_adventure_compiler *compiler, tw_instruction *choice, tw_text name, const tw_node *text,
                         tw_text_setting setting, const tw_expression *condition, tw_option option);

/* An option with no id goes by its text, told apart by a count from any other of that text. */
/* The traits of a rule, a listener, a topic or an option. */
tw_traits tw_traits_of_entry(const tw_node *node, tw_text wording);

tw_text tw_option_name(tw_adventure_compiler *compiler, const tw_instruction *choice, tw_text id, tw_text text);

void tw_compile_talk_menu(void *user, const tw_node *node);

/* ---- cast.c: verbs, items, characters and players ---- */

/* The `verbs` of a game that lists none. */
tw_value tw_usual_verbs(tw_arena *arena);

/* The `stack_limit` of an item, from its definition. */
int64_t tw_stack_limit_in(const tw_node *item);

void tw_declare_cast(tw_adventure_compiler *compiler);
void tw_declare_mover(void *user, const tw_node *node);
void tw_compile_cast(tw_adventure_compiler *compiler);

/* Adds the `kind` of a thing, an item or a character to `kinds`. */
void tw_read_kinds(tw_adventure_compiler *compiler, tw_names *kinds, const tw_node *owner);

/* ---- rooms.c ---- */

void tw_declare_room(void *user, const tw_node *node);

/* Runs `work` on the node of each room, with that room as the scope, and then makes the game the scope. The three
 * functions below are such work. */
void tw_for_each_room(tw_adventure_compiler *compiler, tw_node_work work);
void tw_declare_things(void *user, const tw_node *room);
void tw_read_layout(void *user, const tw_node *node);
void tw_compile_room(void *user, const tw_node *node);

/* What the index calls it. */
const char *tw_kind_of_thing(const tw_thing *thing);

/* Adds the entry into a room; and the same, followed by its onEnter. */
void tw_add_entry(tw_adventure_compiler *compiler, tw_block *block, tw_position position, tw_entrance entrance);
void tw_add_journey(tw_adventure_compiler *compiler, tw_block *block, tw_position position, tw_entrance entrance);

/* A point; and a point or an entry of the room. Both are unknown for NULL. */
tw_point tw_point_of(const tw_node *node);
tw_point tw_expect_entry(tw_adventure_compiler *compiler, const tw_room *room, const tw_node *node);

/* ---- walk_areas.c. All are for the room being compiled. ---- */

void tw_read_walk_map(tw_adventure_compiler *compiler, const tw_node *layout);
void tw_compile_link_gates(tw_adventure_compiler *compiler, const tw_node *room);

/* When a project is checked, warns of faults in the fields of a layout that loading does not demand. */
void tw_check_advised_fields(tw_adventure_compiler *compiler, const tw_node *map, const tw_type_spec *type);

/* ---- script_loader.c: scripts, routes and animations ---- */

void tw_declare_script(void *user, const tw_node *node);
void tw_compile_script(void *user, const tw_node *node);
void tw_declare_animation(tw_adventure_compiler *compiler, tw_thing *prop, const tw_node *node);
void tw_compile_animation(tw_adventure_compiler *compiler, const tw_thing *prop, const tw_node *node);

/* The number of the frame that a child of `at` belongs to. */
uint32_t tw_expect_frame(tw_context *context, const tw_node *node);

/* ---- progress.c: the start, checkpoints, the map, objectives, signals and migrations ---- */

void tw_declare_place(void *user, const tw_node *node);
void tw_compile_progress(void *user, const tw_node *root);
void tw_compile_start(void *user, const tw_node *start);
void tw_compile_checkpoint(void *user, const tw_node *node);
void tw_compile_migration(void *user, const tw_node *migration);

#endif
