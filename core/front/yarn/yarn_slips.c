/* Warnings about what is valid Yarn, but is unlikely to be what its writer meant. */
#include "base/number.h"
#include "front/yarn/compiler.h"
#include "machine/handler.h"

/* ---- Lines and jumps ---- */

/* Whether `text` begins with `keyword`, a word that has no space, and a space. */
static bool begins_like(tw_text text, const char *keyword) {
  if (!tw_text_starts(text, tw_text_of(keyword))) return false;
  size_t start = strlen(keyword), end = start;
  while (end < text.length && !tw_is_ascii_space(text.bytes[end])) end++;
  return end > start && end < text.length && text.bytes[end] == ' ';
}

static bool resembles_statement(tw_text source) {
  bool has_bracket = source.bytes[0] == '<';
  tw_text bare = tw_text_trim(tw_text_from(source, has_bracket));
  if (begins_like(bare, "set $") || begins_like(bare, "declare $")) return true;
  return has_bracket && source.length > 4 && tw_is_letter(source.bytes[1]) && tw_text_ends(source, tw_text_of(">>")) &&
         source.bytes[source.length - 3] != '\\';
}

/* Whether a "title:" line is soon followed by a "---". */
static bool resembles_headers(const tw_yarn_statement *line) {
  enum { MOST_HEADERS = 16 };
  if (!tw_text_starts(line->source, tw_text_of("title:"))) return false;
  for (int count = 0; line && line->form == TW_STATEMENT_LINE && count <= MOST_HEADERS; line = line->next, count++)
    if (tw_text_is(line->source, "---")) return true;
  return false;
}

/* "- > Yes" or "= > Yes". */
static bool resembles_arrow(tw_text source) {
  if (source.bytes[0] != '-' && source.bytes[0] != '=') return false;
  return source.length > 1 && tw_text_starts(tw_text_trim(tw_text_from(source, 1)), tw_text_of(">"));
}

/* "[[Node]]" or "[[text|Node]]". */
static bool resembles_link(tw_text source) {
  return tw_text_starts(source, tw_text_of("[[")) && tw_text_find(source, tw_text_of("]]")) != TW_ABSENT;
}

static void warn_of_line(tw_yarn_checker *check, const tw_yarn_statement *line) {
  if (resembles_statement(line->source))
    tw_yarn_warning(check, line->position,
                    TW_FAULT("statement-misread", "this is shown as a line; a statement is written between << and >>",
                             "write it between << and >>"));
  if (resembles_headers(line))
    tw_yarn_warning(check, line->position,
                    TW_FAULT("statement-misread", "this is shown as a line; is the \"===\" of the node above missing?",
                             "end that node with \"===\""));
  if (resembles_arrow(line->source))
    tw_yarn_warning(check, line->position,
                    TW_FAULT("statement-misread", "this is shown as a line; an arrow has no space in it",
                             "write \"->\" for an option, or \"=>\" for a line of a group"));
  if (resembles_link(line->source))
    tw_yarn_warning(
        check, line->position,
        TW_FAULT(
            "statement-misread", "this is shown as a line; it is a link of Yarn 1, which later versions do not have",
            "write <<jump Node>> for [[Node]], and \"-> text\" above an indented <<jump Node>> for [[text|Node]]"));
}

void tw_warn_of_slips(tw_yarn_checker *check, const tw_yarn_statement *statement) {
  if (statement->form == TW_STATEMENT_LINE) warn_of_line(check, statement);
  if (statement->form == TW_STATEMENT_COMMAND && statement->has_text_after)
    tw_yarn_warning(check, statement->position,
                    TW_FAULT("statement-misread", "the text after this command is a line of its own",
                             "put the text on its own line, or remove it"));
  if (statement->form != TW_STATEMENT_JUMP && statement->form != TW_STATEMENT_DETOUR) return;
  tw_text target = tw_written_target(statement);
  if (target.length && tw_names_find(&check->titles, target) == TW_NONE && !tw_names_get(&check->members, target))
    tw_yarn_warning(check, statement->position, TW_UNKNOWN_NODE, TW_SHOW(target),
                    tw_yarn_suggestion(check, target, &check->titles));
}

/* ---- Commands that go to the host ----
 *
 * A game may have any command, so a near name counts only if the rest of the command suits it too. */

typedef struct written_command {
  tw_yarn *yarn;
  const tw_yarn_statement *statement;
  tw_items words; /* those that are written out */
  bool is_whole;  /* there are no others */
} written_command;

static bool names_node(const written_command *command) {
  if (!command->is_whole) return command->words.count == 1;
  return command->words.count == 2 &&
         tw_names_find(&command->yarn->check.titles, tw_string_text(command->words.items[1])) != TW_NONE;
}

static bool names_variable(const written_command *command) {
  return command->words.count > 1 && command->words.items[1].as.bytes[0] == '$';
}

static bool holds_expression(const written_command *command) {
  tw_text source = command->statement->source;
  return command->is_whole && (memchr(source.bytes, '$', source.length) || memchr(source.bytes, '(', source.length));
}

static bool gives_seconds(const written_command *command) {
  tw_text word = tw_string_text(command->words.items[command->words.count - 1]);
  return command->is_whole && command->words.count == 2 && tw_read_number(word, &(tw_value){0}) == word.length;
}

static bool stands_alone(const written_command *command) { return command->is_whole && command->words.count == 1; }

static void offer_keywords(const written_command *command, tw_suggestion *nearest) {
  static const struct {
    const char *name;
    bool (*suits)(const written_command *);
  } keywords[] = {{"jump", names_node},        {"detour", names_node},   {"set", names_variable},
                  {"declare", names_variable}, {"if", holds_expression}, {"elseif", holds_expression},
                  {"call", holds_expression},  {"wait", gives_seconds},  {"stop", stands_alone},
                  {"return", stands_alone},    {"else", stands_alone},   {"endif", stands_alone},
                  {"once", stands_alone},      {"endonce", stands_alone}};
  for (size_t index = 0; index < TW_COUNT(keywords); index++)
    if (keywords[index].suits(command)) tw_suggestion_offer(nearest, tw_text_of(keywords[index].name));
}

static void offer_handlers(const written_command *command, const tw_names *handlers, tw_suggestion *nearest) {
  TW_EACH(const tw_name, name, *handlers) {
    tw_suggestion nearer = *nearest;
    tw_suggestion_offer(&nearer, name->text);
    if (nearer.distance < nearest->distance &&
        (!command->is_whole || tw_words_fit(command->yarn->scratch, name->item, command->words)))
      *nearest = nearer;
  }
}

/* The game's commands are often alike, such as give_item and give_xp, so only a slip of a letter or two counts. */
static tw_suggestion nearest_command(const written_command *command) {
  enum { LONG_NAME = 10 };
  const tw_program *program = command->yarn->program;
  tw_suggestion nearest = tw_suggestion_for(tw_string_text(command->words.items[0]));
  if (!program->host.exist) nearest.distance = nearest.word.length < LONG_NAME ? 2 : 3;
  offer_keywords(command, &nearest);
  for (const tw_registry *registry = program->registry; registry; registry = registry->host) {
    offer_handlers(command, &registry->extensions[TW_ACTION], &nearest);
    offer_handlers(command, &registry->extensions[TW_COMMAND], &nearest);
  }
  tw_suggestion_offer_names(&nearest, &program->host.commands);
  return nearest;
}

static void check_declared(const written_command *command, tw_value signature) {
  uint32_t given = command->words.count - 1, most = tw_value_get(signature, "parameters").length;
  bool repeats = tw_value_get(signature, "repeats").type != TW_NULL;
  uint32_t least = most - repeats - (uint32_t)tw_value_get(signature, "optional").as.integer;
  if (tw_value_get(signature, "parameters").type == TW_NULL) return;
  if ((given < least && command->is_whole) || (given > most && !repeats))
    tw_warn(command->yarn->program, command->statement->position,
            TW_FAULT("command-arity", "<<{id:%s}>> is declared to take %s{wanted:%u} word%s, not {found:%u}",
                     "give it the words that its .ysls.json file lists"),
            command->words.items[0].as.bytes,
            least == most   ? ""
            : given < least ? "at least "
                            : "at most ",
            given < least ? least : most, (given < least ? least : most) == 1 ? "" : "s", given);
}

static void check_undeclared(const written_command *command, const char *name) {
  tw_program *program = command->yarn->program;
  tw_position position = command->statement->position;
  tw_suggestion nearest = nearest_command(command);
  if (nearest.name[0] || program->host.exist)
    tw_warn(program, position,
            TW_FAULT("command-unknown", "no plugin or .ysls.json file has the command \"{id:%s}\"{meant:%s}",
                     "if it is the host's, declare it in a .ysls.json file"),
            name, nearest.name);
}

void tw_check_host_command(tw_yarn *yarn, const tw_yarn_statement *statement) {
  written_command command = {yarn, statement, tw_leading_words(yarn->scratch, statement), !statement->parts->next};
  if (!command.words.count || tw_is_word(command.words.items[0], "wait")) return;
  tw_text name = tw_string_text(command.words.items[0]);
  const tw_value *declared = tw_names_get(&yarn->program->host.commands, name);
  const tw_extension *shipped = tw_find_handler(yarn->program->registry, name, TW_ACTION);
  if (declared)
    check_declared(&command, *declared);
  else if (!shipped)
    check_undeclared(&command, name.bytes);
  else
    tw_warn(yarn->program, statement->position,
            TW_FAULT("command-left-to-host",
                     "this does not fit the <<{id:%s}>> of the plugin \"{plugin:%s}\", so it goes to the host",
                     "mend its words; if it is the host's, declare it in a .ysls.json file"),
            name.bytes, shipped->plugin);
}
